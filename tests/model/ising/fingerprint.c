/* Prints a hash of the lattice after some sweeps of each kind, for `make check-aarch64`. */
#include "base/memory.h"
#include "model/ising/start.h"
#include "model/ising/sweeper.h"
#include "stats/rng.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t fingerprint(const struct ising_system *system, enum ising_algorithm algorithm,
                            enum site_order order)
{
    struct lattice *lattice = lattice_create(system->size);
    if (!lattice)
        exit(EXIT_FAILURE);
    start_lattice(lattice, system, START_HOT, 1);
    struct sweeper *sweeper = sweeper_create(lattice, 2);
    sweeper_set_rule(sweeper, system, algorithm, order);
    uint64_t hash = 0;
    for (int sweep = 0; sweep < 20; sweep++) {
        int64_t moves = INT64_MAX;
        sweeper_advance(sweeper, &moves);
        hash = rng_derive(hash, sweeper_tally(sweeper).unlike);
    }
    for (int y = 0; y < system->size.height; y++)
        for (int x = 0; x < system->size.width; x++)
            hash = rng_derive(hash, lattice_get(lattice, x, y));
    sweeper_destroy(sweeper);
    lattice_destroy(lattice);
    return hash;
}

int main(void)
{
    static const struct ising_system systems[] = {
        {ISING_CRITICAL_TEMP, 1, 0, {256, 256}},
        {2.4, 1, 0, {2, 2}},
        {6, -1, 0, {32, 32}},
        {2, 1, 0.1, {66, 66}},
        {5, -1, 2.5, {33, 17}},
        {0, 0.5, 0, {100, 44}},
    };
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        for (enum site_order order = ORDER_CHECKERBOARD; order <= ORDER_RANDOM; order++)
            printf("%dx%d, order %d: %016" PRIx64 " %016" PRIx64 "\n", systems[i].size.width,
                   systems[i].size.height, order, fingerprint(&systems[i], ISING_METROPOLIS, order),
                   fingerprint(&systems[i], ISING_HEAT_BATH, order));
    return EXIT_SUCCESS;
}
