/* Counts over a lattice: its tally, and the majority of each block. */
#ifndef MODEL_ISING_KERNEL_CENSUS_H
#define MODEL_ISING_KERNEL_CENSUS_H

#include "model/ising/kernel/neighbours.h"

struct plane_count {
    int64_t up, unlike;
};

KERNEL_INLINE struct plane_count count_plane(const struct lattice *lattice, int colour)
{
    struct plane_count count = {0};
    for (struct walk walk = walk_from(lattice, colour, 0); walk.word < lattice->words;
         walk_on(&walk)) {
        const struct neighbourhood around = look_around(&walk);
        count.up += count_bits(around.spins & around.inside);
        count.unlike += total(count_unlike(&around), around.inside);
    }
    for (int y = 0; has_seam(lattice) && y < lattice->size.height; y++) {
        const struct seam seam = seam_in_row(lattice, colour, y);
        for (int x = seam.first; x < lattice->size.width; x += seam.stride) {
            const bool up = bit_at(lattice->bits, site_bit(lattice, x, y));
            const int neighbours = up_neighbours(lattice, site_at(lattice, x, y));
            count.up += up;
            count.unlike += up ? 4 - neighbours : neighbours;
        }
    }
    return count;
}

TARGET static struct tally tally(const struct lattice *lattice)
{
    const struct plane_count even = count_plane(lattice, 0), odd = count_plane(lattice, 1);
    const int64_t odd_sites = (int64_t)lattice->size.width * lattice->size.height / 2;
    return (struct tally){
        .unlike = (even.unlike + odd.unlike) / 2,
        .up = even.up + odd.up,
        .staggered_up = even.up + odd_sites - odd.up,
    };
}

enum { COLUMN_DIGITS = 14, COLUMN_WORDS = MAX_ROW_WORDS / 2 + 2 * CHUNK_WORDS };

/* The number of set bits in each column of a band of rows, for every other column. */
struct column_sums {
    int first_x, digit_count;
    uint64_t digits[COLUMN_DIGITS][COLUMN_WORDS];
};

KERNEL_INLINE vector load_columns(const struct lattice *lattice, int x, int y, bool staggered)
{
    const uint64_t inverted = -(uint64_t)(staggered & (x + y));
    return load_at(lattice->bits, site_bit(lattice, x, y)) ^ inverted;
}

KERNEL_INLINE void sum_columns(const struct lattice *lattice, struct blocks blocks, int y,
                               int end_y, int end_x, struct column_sums *sums)
{
    sums->digit_count = 32 - __builtin_clz(end_y - y);
    int word = 0;
    for (int x = sums->first_x; x < end_x; x += 2 * 64 * VECTOR_WORDS, word += VECTOR_WORDS) {
        for (int digit = 1; digit < sums->digit_count; digit++)
            store(sums->digits[digit] + word, (vector){0});
        /* Rows are added in pairs, to an odd one if there is one. */
        const int single = (end_y - y) % 2;
        vector ones = single ? load_columns(lattice, x, y, blocks.staggered) : (vector){0};
        for (int row = y + single; row < end_y; row += 2) {
            const vector first = load_columns(lattice, x, row, blocks.staggered);
            const vector second = load_columns(lattice, x, row + 1, blocks.staggered);
            vector carry = CHOOSE(first ^ second, ones, first);
            ones ^= first ^ second;
            for (int digit = 1; digit < sums->digit_count; digit++) {
                const vector old = load(sums->digits[digit] + word);
                store(sums->digits[digit] + word, old ^ carry);
                carry &= old;
            }
        }
        store(sums->digits[0] + word, ones);
    }
    for (int digit = 0; digit < sums->digit_count; digit++)
        sums->digits[digit][word] = 0;
}

/* The total of the columns before `end_x`, given that of those before `word`, which moves on. */
struct running_total {
    int word, total;
};

KERNEL_INLINE int count_columns(const struct column_sums *sums, int word, uint64_t columns)
{
    int count = 0;
    for (int digit = sums->digit_count - 1; digit >= 0; digit--)
        count = 2 * count + count_word(sums->digits[digit][word] & columns);
    return count;
}

KERNEL_INLINE int total_before(const struct column_sums *sums, int end_x,
                               struct running_total *running)
{
    const unsigned columns = (unsigned)(end_x - sums->first_x + 1) / 2;
    for (; running->word < (int)(columns / 64); running->word++)
        running->total += count_columns(sums, running->word, UINT64_MAX);
    return running->total + count_columns(sums, running->word, ~(UINT64_MAX << columns % 64));
}

TARGET static void majority(const struct lattice *lattice, struct blocks blocks, bool *set)
{
    const int side = blocks.side;
    const int end_x = LESSER(blocks.x + blocks.count.width * side, lattice->size.width);
    struct column_sums sums[2];
    for (int row = 0, y = blocks.y; row < blocks.count.height; row++, y += side) {
        const int height = LESSER(side, lattice->size.height - y);
        for (int half = 0; half < 2; half++) {
            sums[half].first_x = blocks.x + half;
            sum_columns(lattice, blocks, y, y + height, end_x, &sums[half]);
        }
        struct running_total running[2] = {{0}};
        for (int x = blocks.x, passed = 0; x < end_x; x += side) {
            const int width = LESSER(side, end_x - x);
            const int reached = total_before(&sums[0], x + width, &running[0]) +
                                total_before(&sums[1], x + width, &running[1]);
            const bool first =
                bit_at(lattice->bits, site_bit(lattice, x, y)) ^ (blocks.staggered & (x + y));
            *set++ = 2 * (reached - passed) + first > width * height;
            passed = reached;
        }
    }
}

#endif
