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

static void read_band(struct tiles *tiles, int band, const struct lattice *lattice)
{
    uint64_t rows[TILE_SIDE][MAX_ROW_WORDS] = {0}, block[TILE_SIDE];
    for (int y = 0; y < rows_in_band(tiles, band); y++)
        lattice_read_row(lattice, band * TILE_SIDE + y, rows[y]);
    const int edges = (band == 0) << WAY_UP | (band == tiles_bands(tiles) - 1) << WAY_DOWN;
    for (int column = 0; column < tiles->columns; column++) {
        if (column % TILE_SIDE == 0) {
            for (int y = 0; y < TILE_SIDE; y++)
                block[y] = rows[y][column / TILE_SIDE];
            transpose(block);
        }
        const int sides = (column == 0) << WAY_LEFT | (column == tiles->columns - 1) << WAY_RIGHT;
        tiles->spins[band * tiles->columns + column] = block[column % TILE_SIDE];
        tiles->places[band * tiles->columns + column] = (uint16_t)(band * SHAPES + (edges | sides));
    }
}

bool tiles_read(struct tiles *tiles, const struct lattice *lattice)
{
    *tiles = (struct tiles){.size = lattice_size(lattice), .tally = lattice_tally(lattice)};
    tiles->columns = (tiles->size.width + TILE_SIDE - 1) / TILE_SIDE;
    tiles->count = tiles->columns * tiles_bands(tiles);
    tiles->spins = calloc(tiles->count, sizeof *tiles->spins);
    tiles->places = calloc(tiles->count, sizeof *tiles->places);
    if (!tiles->spins || !tiles->places)
        return false;
    for (int edges = 0; edges < SHAPES; edges++)
        tiles->shapes[edges] = make_shape(tiles, edges);
    for (int band = 0; band < tiles_bands(tiles); band++)
        read_band(tiles, band, lattice);
    return true;
}

void tiles_free(struct tiles *tiles)
{
    free(tiles->spins);
    free(tiles->places);
}

void tiles_write_band(const struct tiles *tiles, const uint64_t *words, int band,
                      struct lattice *lattice)
{
    uint64_t rows[TILE_SIDE][MAX_ROW_WORDS];
    for (int column = 0; column < tiles->columns; column += TILE_SIDE) {
        uint64_t block[TILE_SIDE] = {0};
        memcpy(block, &words[column], LESSER(tiles->columns - column, TILE_SIDE) * sizeof *block);
        transpose(block);
        for (int y = 0; y < TILE_SIDE; y++)
            rows[y][column / TILE_SIDE] = block[y];
    }
    for (int y = 0; y < rows_in_band(tiles, band); y++)
        lattice_write_row(lattice, band * TILE_SIDE + y, rows[y]);
}

void tiles_write(struct tiles *tiles, struct lattice *lattice)
{
    for (int band = 0; band < tiles_bands(tiles); band++)
        if (tiles->changed[band]) {
            tiles_write_band(tiles, &tiles->spins[band * tiles->columns], band, lattice);
            tiles->changed[band] = false;
        }
}
