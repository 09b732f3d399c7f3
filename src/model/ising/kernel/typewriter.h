/* Updates sites along each row in turn. A site depends on the one just updated, so its fate is
 * drawn for both values of that neighbour, and the chain is resolved a word at a time. */
#ifndef MODEL_ISING_KERNEL_TYPEWRITER_H
#define MODEL_ISING_KERNEL_TYPEWRITER_H

#include "model/ising/kernel/rows.h"

/* Up to 64 sites of a row, from bit 0. */
struct run {
    uint64_t spins, above, below, right;
    bool left; /* of the first site */
    int length;
};

/* Eight bits, one in each byte. */
KERNEL_INLINE uint64_t spread(uint64_t bits)
{
    return ((bits & 0x7f) * 0x0002040810204081 & 0x0101010101010101) | (bits & 0x80) << 49;
}

/* Returns the sites that flip. */
KERNEL_INLINE uint64_t draw_run(const struct rule *rule, struct run run, struct rng *rng,
                                int64_t *attempts)
{
    /* Each site's place among the thresholds, were its left neighbour down. */
    const uint64_t odd = run.above ^ run.below ^ run.right;
    const uint64_t most = (run.above & run.below) | (run.right & (run.above | run.below));
    const char *thresholds = (const char *)rule->flip_below;
    uint64_t if_down = 0, if_up = 0;
    for (int end = run.length; end > 0;) {
        const int start = (end - 1) & ~7;
        uint64_t places = spread(odd >> start) + 2 * spread(most >> start) +
                          NEIGHBOURHOODS * spread(run.spins >> start);
        for (; end > start; end--) {
            uint64_t below[2];
            memcpy(below, thresholds + 8 * (places >> 8 * (end - 1 - start) & 0xff), sizeof below);
            const uint64_t uniform = draw(rng);
            if_down = 2 * if_down + (uniform < below[0]);
            if_up = 2 * if_up + (uniform < below[1]);
            *attempts += uniform < rule->attempt_below;
        }
    }
    /* Each new spin is `base` xor (`follows` and the new spin to its left). Such maps compose. */
    uint64_t follows = if_down ^ if_up, base = run.spins ^ if_down ^ (follows & run.left);
    UNROLLED
    for (int reach = 1; reach < 64; reach *= 2) {
        base ^= follows & base << reach;
        follows &= follows << reach;
    }
    return base ^ run.spins;
}

KERNEL_INLINE void count_run(struct run run, uint64_t flipped, bool starts_odd,
                             struct counts *counts)
{
    const uint64_t left = (run.spins ^ flipped) << 1 | run.left;
    const uint64_t staggered = run.spins ^ 0x5555555555555555U << !starts_odd;
    const int flips = count_word(flipped);
    const int were_unlike = count_word(flipped & (run.spins ^ run.above)) +
                            count_word(flipped & (run.spins ^ run.below)) +
                            count_word(flipped & (run.spins ^ run.right)) +
                            count_word(flipped & (run.spins ^ left));
    counts->flips += flips;
    counts->tally.unlike += 4 * flips - 2 * were_unlike;
    counts->tally.up += flips - 2 * count_word(flipped & run.spins);
    counts->tally.staggered_up += flips - 2 * count_word(flipped & staggered);
}

/* Plain rows, with a word to spare. */
struct three_rows {
    uint64_t *above, *own, *below;
};

KERNEL_INLINE void type_run(struct updater *updater, struct three_rows rows, int x, int y,
                            int length, struct rng *rng)
{
    const struct run run = {
        .spins = bits_at(rows.own, x),
        .above = bits_at(rows.above, x),
        .below = bits_at(rows.below, x),
        .right = bits_at(rows.own, x + 1),
        .left = bit_at(rows.own, before(x, updater->lattice->size.width)),
        .length = length,
    };
    int64_t attempts = 0;
    const uint64_t flipped = draw_run(&updater->rule, run, rng, &attempts);
    updater->counts.attempts += attempts;
    count_run(run, flipped, (x + y) & 1, &updater->counts);
    put_bits(rows.own, x, run.spins ^ flipped, length);
}

TARGET static void typewriter(struct updater *updater, int x, int y, int end_y)
{
    struct lattice *lattice = updater->lattice;
    const struct size size = lattice->size;
    uint64_t room[3][MAX_ROW_WORDS + 2];
    for (int row = 0; row < 3; row++)
        room[row][row_words(size.width)] = room[row][row_words(size.width) + 1] = 0;
    struct three_rows rows = {room[0], room[1], room[2]};
    read_row(lattice, before(y, size.height), rows.above);
    read_row(lattice, y, rows.own);

    struct rng rng = updater->rng;
    for (; y < end_y; y++, x = 0) {
        read_row(lattice, after(y, size.height), rows.below);
        if (x == 0)
            type_run(updater, rows, x++, y, 1, &rng);
        /* The last site's right neighbour is the first, as it is now. */
        put_bits(rows.own, size.width, rows.own[0], 1);
        for (; x < size.width; x += 64)
            type_run(updater, rows, x, y, LESSER(size.width - x, 64), &rng);
        write_row(lattice, y, rows.own);
        rows = (struct three_rows){rows.own, rows.below, rows.above};
    }
    updater->rng = rng;
}

#endif
