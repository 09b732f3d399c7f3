#include "textbook.h"

#include "model/ising/system.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <time.h>

enum { L = 256, WALK_STEPS = 1 << 16 };

struct site {
    uint8_t x, y; /* these wrap at L by themselves */
};

struct world {
    gsl_rng *rng;
    int8_t spins[L][L];
    struct site stack[L * L];
    double walker;
};

static int8_t *spin_at(struct world *world, struct site site)
{
    return &world->spins[site.y][site.x];
}

static struct site beside(struct site site, int direction)
{
    const int step = direction % 2 ? 1 : -1;
    return direction / 2 ? (struct site){site.x, (uint8_t)(site.y + step)}
                         : (struct site){(uint8_t)(site.x + step), site.y};
}

/* Each of these returns the units of work that it did. */

static int metropolis_sweep(struct world *world)
{
    double boltzmann[9];
    for (int cost = 0; cost <= 8; cost += 4)
        boltzmann[cost] = exp(-cost / ISING_CRITICAL_TEMP);
    for (int y = 0; y < L; y++)
        for (int x = 0; x < L; x++) {
            const struct site site = {(uint8_t)x, (uint8_t)y};
            int8_t *spin = spin_at(world, site);
            int cost = 0;
            for (int direction = 0; direction < 4; direction++)
                cost += 2 * *spin * *spin_at(world, beside(site, direction));
            if (cost <= 0 || gsl_rng_uniform(world->rng) < boltzmann[cost])
                *spin = (int8_t)(0 - *spin);
        }
    return L * L;
}

static int wolff_cluster(struct world *world)
{
    const double bond = -expm1(-2 / ISING_CRITICAL_TEMP);
    const unsigned long place = gsl_rng_uniform_int(world->rng, L * L);
    world->stack[0] = (struct site){(uint8_t)(place % L), (uint8_t)(place / L)};
    const int8_t flipped = (int8_t)(0 - *spin_at(world, world->stack[0]));
    *spin_at(world, world->stack[0]) = flipped;
    int flips = 0;
    for (int waiting = 1; waiting > 0; flips++) {
        const struct site site = world->stack[--waiting];
        for (int direction = 0; direction < 4; direction++) {
            const struct site next = beside(site, direction);
            if (*spin_at(world, next) != flipped && gsl_rng_uniform(world->rng) < bond) {
                *spin_at(world, next) = flipped;
                world->stack[waiting++] = next;
            }
        }
    }
    return flips;
}

static int walk_steps(struct world *world)
{
    for (int step = 0; step < WALK_STEPS; step++) {
        const double from = world->walker;
        const double to = from + (2 * gsl_rng_uniform(world->rng) - 1) * sqrt(10);
        if (gsl_rng_uniform(world->rng) < exp(0.5 * (from - to) * (from + to)))
            world->walker = to;
    }
    return WALK_STEPS;
}

double textbook_nanoseconds(enum textbook algorithm)
{
    static int (*const work[TEXTBOOK_COUNT])(struct world *) = {metropolis_sweep, wolff_cluster,
                                                                walk_steps};
    static struct world world;
    if (!world.rng) {
        world.rng = gsl_rng_alloc(gsl_rng_mt19937);
        for (int site = 0; site < L * L; site++)
            world.spins[site / L][site % L] = 1;
        for (int cluster = 0; cluster < 200; cluster++)
            wolff_cluster(&world);
    }
    const clock_t start = clock();
    double units = 0;
    while (clock() < start + CLOCKS_PER_SEC / 5)
        units += work[algorithm](&world);
    return (double)(clock() - start) * (1e9 / CLOCKS_PER_SEC) / units;
}
