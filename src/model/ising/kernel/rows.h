/* Converts a row between its two planes and plain bits. */
#ifndef MODEL_ISING_KERNEL_ROWS_H
#define MODEL_ISING_KERNEL_ROWS_H

#include "model/ising/kernel/vector.h"

/* Interleaving the halves of a word is these exchanges of bits, and undoing it is the same ones
 * backwards. H. S. Warren, Hacker's Delight, section 7-2. */
enum { EXCHANGES = 5 };

KERNEL_INLINE uint64_t exchange(uint64_t bits, int stage)
{
    static const uint64_t masks[EXCHANGES] = {
        0x2222222222222222, 0x0c0c0c0c0c0c0c0c, 0x00f000f000f000f0,
        0x0000ff000000ff00, 0x00000000ffff0000,
    };
    const uint64_t differing = (bits ^ bits >> (1 << stage)) & masks[stage];
    return bits ^ differing ^ differing << (1 << stage);
}

/* The sites that a row has in this word. */
KERNEL_INLINE uint64_t row_sites(int width, int word)
{
    return low_bits(LESSER(width - 64 * word, 64));
}

TARGET static void read_row(const struct lattice *lattice, int y, uint64_t *row)
{
    const int width = lattice->size.width;
    const size_t even = row_bit(lattice, y & 1, y), odd = row_bit(lattice, ~y & 1, y);
    for (int word = 0; 64 * word < width; word++) {
        uint64_t bits = (uint32_t)bits_at(lattice->bits, even + 32 * word) |
                        bits_at(lattice->bits, odd + 32 * word) << 32;
        UNROLLED
        for (int stage = EXCHANGES - 1; stage >= 0; stage--)
            bits = exchange(bits, stage);
        row[word] = bits & row_sites(width, word);
    }
}

TARGET static void write_row(struct lattice *lattice, int y, const uint64_t *row)
{
    const int width = lattice->size.width;
    const size_t even = row_bit(lattice, y & 1, y), odd = row_bit(lattice, ~y & 1, y);
    for (int word = 0; 64 * word < width; word++) {
        uint64_t bits = row[word] & row_sites(width, word);
        UNROLLED
        for (int stage = 0; stage < EXCHANGES; stage++)
            bits = exchange(bits, stage);
        const int slots = LESSER(lattice->pitch - 32 * word, 32);
        put_bits(lattice->bits, even + 32 * word, bits, slots);
        put_bits(lattice->bits, odd + 32 * word, bits >> 32, slots);
    }
}

#endif
