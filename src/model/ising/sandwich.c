/* Single-site heat bath from all up and from all down.
 * J. Propp and D. Wilson, Random Struct. Algorithms 9, 223 (1996). */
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
    uint8_t sites[];     /* with room to read a row in whole words */
};

static void *create(const struct ising_system *system)
{
    struct sandwich *sandwich = calloc(1, sizeof *sandwich + (size_t)system_sites(system) + 64);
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

static bool part(void *bounds, int y, struct progress *progress)
{
    struct sandwich *sandwich = bounds;
    memset(&sandwich->sites[y * sandwich->size.width], UPPER, sandwich->size.width);
    progress->moves -= sandwich->size.width / TILE_SIDE;
    return true;
}

/* One colour and then the other, so that no update waits for the one before. */
static bool sweep(void *bounds, int y, struct progress *progress)
{
    struct sandwich *sandwich = bounds;
    const int width = sandwich->size.width, height = sandwich->size.height;
    uint8_t *row = &sandwich->sites[y * width];
    const uint8_t *above = &sandwich->sites[(y ? y - 1 : height - 1) * width];
    const uint8_t *below = &sandwich->sites[(y + 1 < height ? y + 1 : 0) * width];
    struct rng coins = progress->coins;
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
    progress->coins = coins;
    progress->undecided -= decided;
    progress->moves -= width;
    return true;
}

/* Of eight sites at once, a byte each. */
static uint64_t picture_eight(const uint8_t *sites, enum bound_picture shown)
{
    uint64_t bytes = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        bytes |= (uint64_t)sites[i] << 8 * i;
    const uint64_t upper = shown == PICTURE_LOWER ? 0 : bytes / UPPER;
    const uint64_t lower = shown == PICTURE_UPPER ? 0 : bytes / LOWER;
    /* The product gathers the low bit of every byte in its top byte. */
    return ((upper ^ lower) & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

static void picture(const void *bounds, int y, enum bound_picture shown, struct band *rows)
{
    const struct sandwich *sandwich = bounds;
    const uint8_t *sites = &sandwich->sites[y * sandwich->size.width];
    for (int word = 0; word < row_words(sandwich->size.width); word++) {
        uint64_t bits = 0;
#pragma GCC unroll 8
        for (int x = 0; x < 64; x += 8)
            bits |= picture_eight(&sites[64 * word + x], shown) << x;
        rows->rows[0][word] = bits;
    }
}

static void sample(const void *bounds, int y, struct band *rows)
{
    picture(bounds, y, PICTURE_UPPER, rows);
}

/* Onsager's tension of a wall, over T. Above T_c it is minus the inverse correlation length. A
 * field weakens an antiferromagnet as in Mueller-Hartmann and Zittartz's critical line. */
static double wall_tension(double coupling, double staggered_field)
{
    const double doubled = asinh(sinh(2 * coupling) / sqrt(cosh(staggered_field)));
    return doubled + log(tanh(doubled / 2));
}

/* The bounds meet in the time that it takes to diffuse over a correlation length. Below T_c one of
 * them must also climb over a pair of walls round the torus or, in a field, over a droplet. */
double sandwich_log_sweeps(const struct ising_system *system)
{
    if (system->g == 0)
        return 0;
    const double temp = fmax(system->temp, fabs(system->g) / 100); /* so that nothing overflows */
    const double coupling = fabs(system->g) / temp, field = fabs(system->field) / temp;
    const double tension = wall_tension(coupling, system->g < 0 ? field : 0);
    const double girth = LESSER(system->size.width, system->size.height);
    const double log_sites = log((double)system_sites(system));
    const double length = 1 / (1 / girth + fabs(tension) / 2);
    double log_sweeps = 2 * log(length) + 2 * girth * fmax(tension, 0);
    if (system->g > 0 && field > 0) {
        double droplet = M_PI_2 * pow(fmax(tension, 0), 2) / field;
        if (field >= 2 * coupling) /* one spin is then a droplet */
            droplet = fmin(droplet, fmax(8 * coupling - 2 * field, 0));
        const double climb = fmax(droplet + 3 - log_sites, droplet / 3);
        log_sweeps = fmin(log_sweeps, climb + fmax(-log(field), 0));
    }
    return fmax(log_sweeps, 0) + log(log_sites);
}

const struct coupling sandwich_coupling = {
    .strip_rows = 1,
    .pictures_spins = true,
    .create = create,
    .destroy = free,
    .passes = {[PASS_PART] = part, [PASS_SWEEP] = sweep},
    .picture = picture,
    .sample = sample,
};
