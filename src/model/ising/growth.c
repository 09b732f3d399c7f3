#include "model/ising/growth.h"

#include "base/memory.h"

#include <stdlib.h>

bool growth_create(struct growth *growth, const struct lattice *spins, uint64_t key)
{
    if (!tiles_create(&growth->tiles, lattice_size(spins)))
        return false;
    tiles_read(&growth->tiles, spins);
    for (int lane = 0; lane < WAYS; lane++) {
        const struct rng rng = rng_seeded(rng_derive(key, lane));
        for (size_t word = 0; word < COUNT_OF(rng.state); word++)
            growth->coins[word][lane] = rng.state[word];
    }
    growth->drawn = calloc(growth->tiles.count, sizeof *growth->drawn);
    growth->patches = calloc(growth->tiles.count, sizeof *growth->patches);
    return growth->drawn && growth->patches && queue_create(&growth->queue, &growth->tiles);
}

void growth_free(struct growth *growth)
{
    tiles_free(&growth->tiles);
    free(growth->queue.tiles);
    free(growth->drawn);
    free(growth->patches);
}

static struct chance chance_of(double probability)
{
    const uint64_t certain = UINT64_C(1) << CHANCE_DIGITS;
    const uint64_t fraction = LESSER((uint64_t)(probability * (double)certain), certain - 1);
    struct chance chance;
    for (int digit = 0; digit < CHANCE_DIGITS; digit++)
        chance.digits[digit] = -(fraction >> (CHANCE_DIGITS - 1 - digit) & 1);
    return chance;
}

void growth_set_system(struct growth *growth, struct ising_system system)
{
    growth->system = system;
    growth->bond_chance = chance_of(system_bond_chance(&system, system.g));
    growth->ghost_chance = chance_of(system_bond_chance(&system, system.field));
}
