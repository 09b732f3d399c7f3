/* Updates sites along each row in turn. A site depends on the one just updated, so its fate is
 * worked out for both values of that neighbour, and the chain is resolved a word at a time. */
#ifndef MODEL_ISING_KERNEL_TYPEWRITER_H
#define MODEL_ISING_KERNEL_TYPEWRITER_H

#include "model/ising/kernel/chance.h"
#include "model/ising/kernel/rows.h"

/* One word of a plain row. */
struct run {
    uint64_t sites; /* those to be updated */
    uint64_t spins, above, below, right;
    uint64_t left; /* of bit 0 */
};

/* What would become of each site, by its number of neighbours up. */
struct fates {
    uint64_t attempted, flips[NEIGHBOURHOODS];
};

TARGET static void toss_coins(struct updater *updater)
{
    memset(updater->tosses[0], 0xff, CHUNK_BYTES);
    for (int coin = 1; coin < updater->rule.coin_count; coin++)
        for (int lane = 0; lane < CHUNK_WORDS; lane += VECTOR_WORDS) {
            const struct groups all = {.common = &updater->rule.coins[coin]};
            store(updater->tosses[coin] + lane,
                  decide(updater, PASS_NEVER, &all, ~(vector){0}, lane).flip.below);
        }
    updater->tosses_left = CHUNK_SLOTS;
}

KERNEL_INLINE struct fates draw_fates(struct updater *updater, struct run run)
{
    const int length = 64 - __builtin_clzll(run.sites);
    if (updater->tosses_left < length)
        toss_coins(updater);
    const size_t toss = updater->tosses_left -= length;

    const struct rule *rule = &updater->rule;
    struct fates fates = {.attempted =
                              run.sites & bits_at(updater->tosses[rule->attempt_coin], toss)};
    UNROLLED
    for (int up = 0; up < NEIGHBOURHOODS; up++) {
        const uint64_t heads = bits_at(updater->tosses[rule->neighbourhood_coin[up]], toss);
        fates.flips[up] = rule->grouping == GROUP_BY_SETTING
                              ? heads ^ run.spins
                              : heads | ~(run.spins ^ rule->uphill_if_down[up]);
    }
    return fates;
}

/* The new spins, were every left neighbour down (0) or up (1). */
KERNEL_INLINE uint64_t spins_if(struct run run, const struct fates *fates, int left)
{
    const uint64_t ones = run.above ^ run.below ^ run.right;
    const uint64_t twos = CHOOSE(run.above ^ run.below, run.right, run.above);
    const uint64_t *flips = fates->flips + left;
    return run.spins ^ (fates->attempted & CHOOSE(twos, CHOOSE(ones, flips[3], flips[2]),
                                                  CHOOSE(ones, flips[1], flips[0])));
}

/* Each new spin is `base` xor (`follows` and the new spin to its left). Such maps compose. */
KERNEL_INLINE uint64_t new_spins(struct run run, const struct fates *fates)
{
    uint64_t base = spins_if(run, fates, 0), follows = base ^ spins_if(run, fates, 1);
    base ^= follows & run.left;
    UNROLLED
    for (int reach = 1; reach < 64; reach *= 2) {
        base ^= follows & base << reach;
        follows &= follows << reach;
    }
    return base;
}

KERNEL_INLINE void count_run(struct run run, uint64_t spins, int y, struct counts *counts)
{
    const uint64_t flipped = run.spins ^ spins, left = spins << 1 | run.left;
    const uint64_t staggered = run.spins ^ EVEN_COLUMNS << (~y & 1);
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

struct three_rows {
    uint64_t *above, *own, *below;
};

KERNEL_INLINE void type_row(struct updater *updater, struct three_rows rows, int from_x, int y)
{
    const int width = updater->lattice->size.width, last = (width - 1) / 64;
    for (int word = from_x / 64; word <= last; word++) {
        struct run run = {
            .sites = row_sites(width, word) & UINT64_MAX << GREATER(from_x - 64 * word, 0),
            .spins = rows.own[word],
            .above = rows.above[word],
            .below = rows.below[word],
            .right = rows.own[word] >> 1,
            .left = bit_at(rows.own, before(64 * word, width)),
        };
        const struct fates fates = draw_fates(updater, run);
        /* If this word is the whole row, its last site must see the first as that will be. */
        const uint64_t next =
            last == 0 ? CHOOSE(run.left, spins_if(run, &fates, 1), spins_if(run, &fates, 0))
                      : rows.own[after(word, last + 1)];
        run.right |= (next & 1) << (word == last ? (width - 1) % 64 : 63);
        rows.own[word] = new_spins(run, &fates);
        updater->counts.attempts += count_word(fates.attempted);
        count_run(run, rows.own[word], y, &updater->counts);
    }
}

TARGET static void typewriter(struct updater *updater, int x, int y, int end_y)
{
    struct lattice *lattice = updater->lattice;
    uint64_t room[3][MAX_ROW_WORDS];
    struct three_rows rows = {room[0], room[1], room[2]};
    read_row(lattice, before(y, lattice->size.height), rows.above);
    read_row(lattice, y, rows.own);
    for (; y < end_y; y++, x = 0) {
        read_row(lattice, after(y, lattice->size.height), rows.below);
        type_row(updater, rows, x, y);
        write_row(lattice, y, rows.own);
        rows = (struct three_rows){rows.own, rows.below, rows.above};
    }
}

#endif
