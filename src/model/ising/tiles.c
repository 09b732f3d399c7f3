#include "model/ising/tiles.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t FIRST_COLUMN = 0x0101010101010101, FIRST_ROW = 0xff;

/* `edges` has the bit 1 << way for each edge of the lattice that the tile lies on. */
static struct shape make_shape(const struct tiles *tiles, int edges)
{
    const int short_x = (tiles->size.width - 1) % TILE_SIDE;
    const int short_y = (tiles->size.height - 1) % TILE_SIDE;
    const int count = (int)tiles->count, columns = tiles->columns, full = TILE_SIDE - 1;
    const bool right = edges >> WAY_RIGHT & 1, bottom = edges >> WAY_DOWN & 1;
    const bool left = edges >> WAY_LEFT & 1, top = edges >> WAY_UP & 1;
    const int last_x = right ? short_x : full, last_y = bottom ? short_y : full;
    const uint64_t inside =
        FIRST_COLUMN * (FIRST_ROW >> (full - last_x)) >> TILE_SIDE * (full - last_y);
    return (struct shape){
        .inside = inside,
        .edge = {inside & FIRST_COLUMN << last_x, inside & FIRST_ROW << TILE_SIDE * last_y,
                 inside & FIRST_COLUMN, inside & FIRST_ROW},
        .next = {right ? 1 - columns : 1, bottom ? columns - count : columns,
                 left ? columns - 1 : -1, top ? count - columns : -columns},
        .turn = {-last_x, -TILE_SIDE * last_y, left ? short_x : full,
                 TILE_SIDE * (top ? short_y : full)},
    };
}

/* As a matrix of bytes: eight tiles side by side become a word of each of their rows, and back. */
static void transpose(uint64_t words[TILE_SIDE])
{
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 3
    for (int span = TILE_SIDE / 2; span > 0; span /= 2, mask ^= mask << 8 * span)
#pragma GCC unroll 8
        for (int i = 0; i < TILE_SIDE; i++)
            if (!(i & span)) {
                const uint64_t change = (words[i] >> 8 * span ^ words[i + span]) & mask;
                words[i] ^= change << 8 * span;
                words[i + span] ^= change;
            }
}

static int rows_in_band(const struct tiles *tiles, int band)
{
    return LESSER(tiles->size.height - band * TILE_SIDE, TILE_SIDE);
}

bool tiles_create(struct tiles *tiles, struct size size)
{
    *tiles = (struct tiles){.size = size, .columns = (size.width + TILE_SIDE - 1) / TILE_SIDE};
    const int columns = tiles->columns, bands = tiles_bands(tiles);
    tiles->count = columns * bands;
    tiles->spins = calloc(tiles->count, sizeof *tiles->spins);
    tiles->places = calloc(tiles->count, sizeof *tiles->places);
    if (!tiles->spins || !tiles->places)
        return false;
    for (int edges = 0; edges < SHAPES; edges++)
        tiles->shapes[edges] = make_shape(tiles, edges);
    for (int band = 0; band < bands; band++) {
        const int edges = (band == 0) << WAY_UP | (band == bands - 1) << WAY_DOWN;
        uint16_t *places = &tiles->places[band * columns];
        for (int column = 0; column < columns; column++)
            places[column] = (uint16_t)(band * SHAPES + edges);
        places[0] |= 1 << WAY_LEFT;
        places[columns - 1] |= 1 << WAY_RIGHT;
    }
    return true;
}

void tiles_free(struct tiles *tiles)
{
    free(tiles->spins);
    free(tiles->places);
}

bool queue_create(struct tile_queue *queue, const struct tiles *tiles)
{
    queue->mask = UINT32_MAX >> __builtin_clz(tiles->count); /* leaves a slot to spare */
    queue->tiles = calloc(queue->mask + 1, sizeof *queue->tiles);
    return queue->tiles;
}

static size_t block_bytes(const struct tiles *tiles, int column)
{
    return LESSER(tiles->columns - column, TILE_SIDE) * sizeof(uint64_t);
}

void tiles_read(struct tiles *tiles, const struct lattice *lattice)
{
    tiles->tally = lattice_tally(lattice);
    for (int band = 0; band < tiles_bands(tiles); band++) {
        struct band rows = {0};
        for (int y = 0; y < rows_in_band(tiles, band); y++)
            lattice_read_row(lattice, band * TILE_SIDE + y, rows.rows[y]);
        for (int column = 0; column < tiles->columns; column += TILE_SIDE) {
            uint64_t block[TILE_SIDE];
            for (int y = 0; y < TILE_SIDE; y++)
                block[y] = rows.rows[y][column / TILE_SIDE];
            transpose(block);
            memcpy(&tiles->spins[band * tiles->columns + column], block,
                   block_bytes(tiles, column));
        }
    }
}

void tiles_to_rows(const struct tiles *tiles, const uint64_t *words, struct band *rows)
{
    for (int column = 0; column < tiles->columns; column += TILE_SIDE) {
        uint64_t block[TILE_SIDE] = {0};
        memcpy(block, &words[column], block_bytes(tiles, column));
        transpose(block);
        for (int y = 0; y < TILE_SIDE; y++)
            rows->rows[y][column / TILE_SIDE] = block[y];
    }
}

void tiles_write_band(const struct tiles *tiles, const uint64_t *words, int band,
                      struct lattice *lattice)
{
    struct band rows;
    tiles_to_rows(tiles, words, &rows);
    for (int y = 0; y < rows_in_band(tiles, band); y++)
        lattice_write_row(lattice, band * TILE_SIDE + y, rows.rows[y]);
}

void tiles_write(struct tiles *tiles, struct lattice *lattice)
{
    for (int band = 0; band < tiles_bands(tiles); band++)
        if (tiles->changed[band]) {
            tiles_write_band(tiles, &tiles->spins[band * tiles->columns], band, lattice);
            tiles->changed[band] = false;
        }
}
