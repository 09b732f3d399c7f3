/* Single-site heat bath from all up and from all down.
 * J. Propp and D. Wilson, Random Struct. Algorithms 9, 223 (1996), section 4.1. */
#include "model/ising/coupling.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A site's spin in both bounds. The sum of four sites then counts both bounds' spins up. */
enum { UPPER = 1, LOWER = 16 };

struct sandwich {
    struct size size;
    uint64_t rise[2][5]; /* the threshold for up, by colour and by neighbours up */
    uint8_t sites[];
};

static void *create(const struct ising_system *system)
{
    struct sandwich *sandwich =
        calloc(1, sizeof *sandwich + (size_t)system_sites(system) + PICTURE_BLOCK);
    if (!sandwich)
        return NULL;
    sandwich->size = system->size;
    for (int colour = 0; colour < 2; colour++)
        for (int up = 0; up <= 4; up++) {
            const double field = system->g < 0 && colour ? -system->field : system->field;
            const double pull = system_in_temps(system, fabs(system->g) * (2 * up - 4) + field);
            sandwich->rise[colour][up] = toss_threshold(1 / (1 + exp(-2 * pull)));
        }
    return sandwich;
}

static void part_row(void *bounds, int y)
{
    struct sandwich *sandwich = bounds;
    memset(&sandwich->sites[y * sandwich->size.width], UPPER, sandwich->size.width);
}

/* One colour and then the other, so that no update waits for the one before. */
static bool update_row(void *bounds, int y, struct sweep *sweep)
{
    struct sandwich *sandwich = bounds;
    const int width = sandwich->size.width, height = sandwich->size.height;
    uint8_t *row = &sandwich->sites[y * width];
    const uint8_t *above = &sandwich->sites[(y ? y - 1 : height - 1) * width];
    const uint8_t *below = &sandwich->sites[(y + 1 < height ? y + 1 : 0) * width];
    struct rng coins = sweep->coins;
    int decided = 0;
    for (int first = 0; first < 2; first++) {
        const uint64_t *rise = sandwich->rise[(first + y) % 2];
        unsigned left = row[first ? 0 : width - 1];
        for (int x = first; x < width; x += 2) {
            const unsigned right = row[x + 1 < width ? x + 1 : 0];
            const unsigned sum = left + right + above[x] + below[x];
            const uint64_t coin = toss(&coins);
            const int site =
                (coin < rise[sum % LOWER]) * UPPER + (coin < rise[sum / LOWER]) * LOWER;
            decided += (row[x] == UPPER) - (site == UPPER);
            row[x] = (uint8_t)site;
            left = right;
        }
    }
    sweep->coins = coins;
    sweep->undecided -= decided;
    sweep->moves -= width;
    return true;
}

static void picture_row(const void *bounds, int y, enum bound_picture picture,
                        uint8_t *restrict flags)
{
    const struct sandwich *sandwich = bounds;
    const int width = sandwich->size.width;
    const uint8_t *sites = &sandwich->sites[y * width];
    const uint8_t mask = picture == PICTURE_UPPER ? UPPER : UPPER | LOWER;
    const uint8_t set = picture == PICTURE_LOWER ? UPPER | LOWER : UPPER;
    for (int x = 0; x < width; x += PICTURE_BLOCK, sites += PICTURE_BLOCK, flags += PICTURE_BLOCK)
        for (int i = 0; i < PICTURE_BLOCK; i++)
            flags[i] = (sites[i] & mask) == set;
}

static void sample_row(void *bounds, int y, struct rng *coins, uint8_t *flags)
{
    (void)coins;
    picture_row(bounds, y, PICTURE_UPPER, flags);
}

/* Above T_c the bounds meet in the time that it takes to diffuse over a correlation length. Below,
 * one of them must also climb over a pair of walls round the torus or, in a field, a droplet. */
double sandwich_log_sweeps(const struct ising_system *system)
{
    const double girth = LESSER(system->size.width, system->size.height);
    const double stiffness = fabs(system->g) - fabs(system->field) / 4;
    if (stiffness <= 0)
        return 0;
    const double coupling = fmin(stiffness / system->temp, 1e3);
    const double tension = 2 * coupling + log(tanh(coupling)); /* Onsager's, over T */
    const double walls =
        tension < 0 ? 2 * log(fmin(girth, -1 / tension)) : 2 * log(girth) + 2 * girth * tension;
    if (system->g < 0 || system->field == 0)
        return walls;
    const double droplet =
        M_PI_2 * tension * tension * stiffness / (coupling * fabs(system->field));
    return fmin(walls, tension < 0 ? 0 : droplet - log((double)system_sites(system)));
}

const struct coupling sandwich_coupling = {
    .create = create,
    .destroy = free,
    .part_row = part_row,
    .update_row = update_row,
    .picture_row = picture_row,
    .sample_row = sample_row,
    .pictures_spins = true,
};
