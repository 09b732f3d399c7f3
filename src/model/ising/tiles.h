/* Spins in tiles of 8x8, a word each, so that a cluster can spread through a tile in a few Boolean
 * operations. Site (x, y) of a tile is bit 8 y + x. The last column and row of tiles may be
 * short. */
#ifndef MODEL_ISING_TILES_H
#define MODEL_ISING_TILES_H

#include "base/cpu.h"
#include "model/ising/layout.h"

enum { TILE_SIDE = 8, MAX_BANDS = MAX_SIDE / TILE_SIDE, SHAPES = 16 };

enum way { WAY_RIGHT, WAY_DOWN, WAY_LEFT, WAY_UP, WAYS };

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared
#define FOR_EACH_WAY(way) _Pragma("GCC unroll 4") for (int way = 0; way < WAYS; way++)

/* Tiles differ only in the edges of the lattice that they lie on. */
struct shape {
    uint64_t inside;
    uint64_t edge[WAYS]; /* the sites whose neighbour that way is in the next tile */
    int next[WAYS];      /* from this tile's index to that one's */
    int turn[WAYS];      /* from those sites' bits to their neighbours' */
};

struct tiles {
    struct size size;
    int columns;
    uint32_t count;
    uint64_t *spins;
    uint16_t *places; /* of each tile: its band of rows * SHAPES + its shape */
    struct tally tally;
    struct shape shapes[SHAPES];
    bool changed[MAX_BANDS]; /* since tiles_write */
};

struct tile_sites {
    uint32_t tile;
    uint64_t bits;
};

/* The plain rows of layout.h, for a row of tiles. */
struct band {
    uint64_t rows[TILE_SIDE][MAX_ROW_WORDS];
};

/* First in, first out, with room for each tile once. */
struct tile_queue {
    uint32_t *tiles; /* to be freed */
    uint32_t mask, head, tail;
};

/* False if there is too little memory. They are to be freed either way. */
bool tiles_create(struct tiles *tiles, struct size size);
void tiles_free(struct tiles *tiles);
bool queue_create(struct tile_queue *queue, const struct tiles *tiles);

void tiles_read(struct tiles *tiles, const struct lattice *lattice);
void tiles_write(struct tiles *tiles, struct lattice *lattice);

/* Both take a word for each tile of a band. */
void tiles_to_rows(const struct tiles *tiles, const uint64_t *words, struct band *rows);
void tiles_write_band(const struct tiles *tiles, const uint64_t *words, int band,
                      struct lattice *lattice);

ALWAYS_INLINE bool queue_is_empty(const struct tile_queue *queue)
{
    return queue->head == queue->tail;
}

/* Without a branch, which could not be predicted. */
ALWAYS_INLINE void queue_add_if(struct tile_queue *queue, uint32_t tile, bool wanted)
{
    queue->tiles[queue->tail & queue->mask] = tile;
    queue->tail += wanted;
}

ALWAYS_INLINE uint32_t queue_next(struct tile_queue *queue)
{
    return queue->tiles[queue->head++ & queue->mask];
}

ALWAYS_INLINE int tiles_bands(const struct tiles *tiles)
{
    return (tiles->size.height + TILE_SIDE - 1) / TILE_SIDE;
}

ALWAYS_INLINE struct tile_sites tiles_locate(const struct tiles *tiles, uint32_t x, uint32_t y)
{
    return (struct tile_sites){y / TILE_SIDE * tiles->columns + x / TILE_SIDE,
                               UINT64_C(1) << (y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE)};
}

ALWAYS_INLINE const struct shape *tile_shape(const struct tiles *tiles, uint32_t tile)
{
    return &tiles->shapes[tiles->places[tile] % SHAPES];
}

ALWAYS_INLINE int tile_band(const struct tiles *tiles, uint32_t tile)
{
    return tiles->places[tile] / SHAPES;
}

ALWAYS_INLINE int opposite(int way)
{
    return way ^ WAY_LEFT;
}

ALWAYS_INLINE uint64_t rotate(uint64_t bits, int turn)
{
    return bits << (turn & 63) | bits >> (-turn & 63);
}

ALWAYS_INLINE uint64_t lowest_bit(uint64_t bits)
{
    return bits & -bits;
}

/* Moves sites that are not on that edge to their neighbours. */
ALWAYS_INLINE uint64_t step_within(uint64_t sites, int way)
{
    const int distance = way % 2 ? TILE_SIDE : 1;
    return way < WAY_LEFT ? sites << distance : sites >> distance;
}

/* The sites, with those of their tile that are one bond away. `bonds` go right and down. */
ALWAYS_INLINE uint64_t tile_widen(const struct shape *shape, const uint64_t *bonds, uint64_t sites)
{
    const uint64_t right = bonds[WAY_RIGHT] & ~shape->edge[WAY_RIGHT];
    const uint64_t down = bonds[WAY_DOWN] & ~shape->edge[WAY_DOWN];
    return sites | (sites & right) << 1 | (sites >> 1 & right) | (sites & down) << TILE_SIDE |
           (sites >> TILE_SIDE & down);
}

/* Likewise, any number of bonds away. Three at a time spares mispredicted branches. */
ALWAYS_INLINE uint64_t tile_fill(const struct shape *shape, const uint64_t *bonds, uint64_t sites)
{
    for (uint64_t before = 0; sites != before; sites = tile_widen(shape, bonds, before))
        before = tile_widen(shape, bonds, tile_widen(shape, bonds, sites));
    return sites;
}

/* For the sites on that edge, their neighbours' bits in a word of the next tile. */
ALWAYS_INLINE uint64_t look_across(const struct shape *shape, uint64_t theirs, int way)
{
    return rotate(theirs, -shape->turn[way]) & shape->edge[way];
}

/* The sites whose spin differs from their neighbour's that way. Bits outside the tile are junk. */
ALWAYS_INLINE uint64_t tile_unlike(const struct tiles *tiles, uint32_t tile,
                                   const struct shape *shape, int way)
{
    const uint64_t own = tiles->spins[tile], theirs = tiles->spins[tile + shape->next[way]];
    return own ^ ((step_within(own, opposite(way)) & ~shape->edge[way]) |
                  look_across(shape, theirs, way));
}

ALWAYS_INLINE int unlike_around(const struct tiles *tiles, uint32_t tile, const struct shape *shape,
                                uint64_t sites)
{
    int count = 0;
    FOR_EACH_WAY (way)
        count += __builtin_popcountll(sites & tile_unlike(tiles, tile, shape, way));
    return count;
}

/* Keeps the tally. */
ALWAYS_INLINE void tile_flip(struct tiles *tiles, uint32_t tile, uint64_t sites)
{
    const uint64_t odd_sites = 0x55aa55aa55aa55aa;
    const struct shape *shape = tile_shape(tiles, tile);
    const int before = unlike_around(tiles, tile, shape, sites),
              count = __builtin_popcountll(sites);
    const uint64_t spins = tiles->spins[tile] ^= sites;
    tiles->tally.unlike += unlike_around(tiles, tile, shape, sites) - before;
    tiles->tally.up += 2 * __builtin_popcountll(sites & spins) - count;
    tiles->tally.staggered_up += 2 * __builtin_popcountll(sites & (spins ^ odd_sites)) - count;
    tiles->changed[tile_band(tiles, tile)] = true;
}

#endif
