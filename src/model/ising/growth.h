/* Grows Fortuin-Kasteleyn clusters a tile at a time. A tile's bonds are drawn, all at once, when a
 * step first reaches it. A field is a bond from each site to a ghost spin. */
#ifndef MODEL_ISING_GROWTH_H
#define MODEL_ISING_GROWTH_H

#include "model/ising/system.h"
#include "model/ising/tiles.h"
#include "stats/rng.h"

enum { CHANCE_DIGITS = 60, DIGITS_AT_ONCE = 5 };

typedef uint64_t way_words __attribute__((vector_size(WAYS * sizeof(uint64_t)), aligned(8)));

/* A probability's binary digits, each as a word of ones or of zeros. */
struct chance {
    uint64_t digits[CHANCE_DIGITS];
};

/* A cluster's sites in one tile. Clusters are numbered on from step to step. */
struct portion {
    uint64_t cluster, sites;
};

/* What a step knows of one tile. */
struct patch {
    uint64_t taken;   /* by any cluster */
    uint64_t waiting; /* taken, but not yet spread from; if any are, the tile is in the queue */
    uint64_t flips;
    uint64_t pinned; /* bonded to the ghost */
    uint64_t bonds[WAYS];
    struct portion latest;
    struct portion kept; /* of the largest flipped cluster, once a later one has come here */
};

/* Spares the screen from reading every tile for every frame. */
struct band_news {
    uint64_t cluster; /* the latest to have grown there */
    bool unseen;
};

struct growth {
    struct tiles tiles;
    struct ising_system system;
    struct chance bond_chance, ghost_chance;
    way_words coins[4]; /* a generator in each lane */
    struct patch *patches;

    struct tile_queue queue;
    uint32_t *drawn, drawn_count; /* the tiles that this step has reached */

    uint64_t first, current, largest; /* clusters of this step */
    int64_t size;                     /* of the current one */
    uint64_t flip;                    /* a mask of its sites that are to flip */
    bool grounded;                    /* it has reached the ghost */
    struct band_news bands[MAX_BANDS];

    struct {
        uint32_t tile;
        uint64_t from, sites;
    } last_spread;
};

/* False if there is too little memory. It is to be freed either way. */
bool growth_create(struct growth *growth, const struct lattice *spins, uint64_t key);
void growth_free(struct growth *growth);

void growth_set_system(struct growth *growth, struct ising_system system);

/* Keeps each set bit with the given chance. A bit takes the digit at which its own coin first comes
 * up, which is digit k with probability 2^-k. */
ALWAYS_INLINE void thin_out(way_words *bits, const struct chance *chance, way_words coins[4])
{
    way_words undecided = *bits, kept = {0}, state[4] = {coins[0], coins[1], coins[2], coins[3]};
    for (int first = 0; first < CHANCE_DIGITS; first += DIGITS_AT_ONCE) {
        if (!(undecided[0] | undecided[1] | undecided[2] | undecided[3]))
            break;
#pragma GCC unroll 5
        for (int digit = 0; digit < DIGITS_AT_ONCE; digit++) {
            way_words heads;
            XOSHIRO_NEXT(state, heads);
            kept |= undecided & heads & chance->digits[first + digit];
            undecided &= ~heads;
        }
    }
#pragma GCC unroll 4
    for (int word = 0; word < 4; word++)
        coins[word] = state[word];
    *bits = kept;
}

ALWAYS_INLINE bool is_drawn(const struct growth *growth, const struct patch *patch)
{
    return patch->latest.cluster >= growth->first;
}

ALWAYS_INLINE uint64_t draw_ghost_bonds(struct growth *growth, uint32_t tile)
{
    if (growth->system.field == 0)
        return 0;
    const uint64_t spins = growth->tiles.spins[tile];
    way_words pinned = {(growth->system.field > 0 ? spins : ~spins) &
                        tile_shape(&growth->tiles, tile)->inside};
    thin_out(&pinned, &growth->ghost_chance, growth->coins);
    return pinned[0];
}

/* Both ends of a bond know of it. Across an edge, the tile that was drawn first decides. */
ALWAYS_INLINE void draw_bonds(struct growth *growth, uint32_t tile)
{
    const struct shape *shape = tile_shape(&growth->tiles, tile);
    struct patch *patch = &growth->patches[tile];
    const uint64_t invert = growth->system.g < 0 ? 0 : UINT64_MAX;
    uint64_t satisfied[WAYS];
    FOR_EACH_WAY (way)
        satisfied[way] = (tile_unlike(&growth->tiles, tile, shape, way) ^ invert) &
                         (way < WAY_LEFT ? shape->inside : shape->edge[way]);
    way_words open = {satisfied[0], satisfied[1], satisfied[2], satisfied[3]};
    thin_out(&open, &growth->bond_chance, growth->coins);
    FOR_EACH_WAY (way) {
        const int back = opposite(way);
        const struct patch *next = patch + shape->next[way];
        uint64_t bonds = open[way];
        if (way >= WAY_LEFT) {
            /* Not sooner: on a narrow lattice a tile is its own neighbour. */
            patch->latest = (struct portion){.cluster = growth->current};
            bonds |= step_within(open[back] & ~shape->edge[back], back);
        }
        const uint64_t decided = shape->edge[way] & -(uint64_t)is_drawn(growth, next);
        patch->bonds[way] =
            (bonds & ~decided) | (look_across(shape, next->bonds[back], way) & decided);
    }
    patch->pinned = draw_ghost_bonds(growth, tile);
    growth->drawn[growth->drawn_count++] = tile;
}

ALWAYS_INLINE struct patch *growth_reach(struct growth *growth, uint32_t tile)
{
    if (!is_drawn(growth, &growth->patches[tile]))
        draw_bonds(growth, tile);
    return &growth->patches[tile];
}

/* Adds those of the sites that are free to the current cluster. */
ALWAYS_INLINE void growth_take(struct growth *growth, uint32_t tile, uint64_t sites)
{
    struct patch *patch = &growth->patches[tile];
    const uint64_t fresh = sites & ~patch->taken, waiting = patch->waiting;
    patch->taken |= fresh;
    patch->waiting = waiting | fresh;
    queue_add_if(&growth->queue, tile, (fresh != 0) & (waiting == 0));
}

/* Spreads the cluster through the first tile of the queue, and returns the sites that it gained. */
ALWAYS_INLINE int growth_spread(struct growth *growth)
{
    const uint32_t tile = queue_next(&growth->queue);
    const struct shape *shape = tile_shape(&growth->tiles, tile);
    struct patch *patch = growth_reach(growth, tile);
    const uint64_t from = patch->waiting, sites = tile_fill(shape, patch->bonds, from);
    patch->waiting = 0;
    patch->taken |= sites;
    patch->flips |= sites & growth->flip;
    if (patch->latest.cluster != growth->current) {
        if (patch->latest.cluster == growth->largest)
            patch->kept = patch->latest;
        patch->latest = (struct portion){.cluster = growth->current};
    }
    patch->latest.sites |= sites;
    growth->grounded |= (sites & patch->pinned) != 0;
    growth->bands[tile_band(&growth->tiles, tile)] = (struct band_news){growth->current, true};
    growth->last_spread.tile = tile;
    growth->last_spread.from = from;
    growth->last_spread.sites = sites;
    FOR_EACH_WAY (way)
        growth_take(growth, tile + shape->next[way],
                    rotate(sites & patch->bonds[way] & shape->edge[way], shape->turn[way]));
    const int gained = __builtin_popcountll(sites);
    growth->size += gained;
    return gained;
}

#endif
