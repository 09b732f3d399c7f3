/* Updates a vector of sites of one colour at once: multi-spin coding, after R. Zorn, H. J. Herrmann
 * and C. Rebbi, Comput. Phys. Commun. 23, 337 (1981), but with a uniform number for every site. */
#ifndef MODEL_ISING_KERNEL_CHECKERBOARD_H
#define MODEL_ISING_KERNEL_CHECKERBOARD_H

#include "model/ising/kernel/chance.h"
#include "model/ising/kernel/neighbours.h"

KERNEL_INLINE struct groups sort_sites(const struct rule *rule, enum grouping grouping,
                                       const struct neighbourhood *around, struct sum unlike)
{
    struct groups groups = {.common = &rule->common, .differences = rule->differences};
    if (grouping == GROUP_BY_COST) {
        groups.count = 2;
        groups.members[0] = rule->antiferromagnet ? equals(unlike, 4) : equals(unlike, 0);
        groups.members[1] = rule->antiferromagnet ? equals(unlike, 3) : equals(unlike, 1);
        return groups;
    }
    const struct sum up = add_four(around->above, around->below, around->near, around->far);
    groups.count = NEIGHBOURHOODS - (grouping == GROUP_BY_SETTING);
    UNROLLED
    for (int group = 0; group < NEIGHBOURHOODS; group++) {
        groups.members[group] = equals(up, group);
        if (grouping == GROUP_BY_UPHILL)
            groups.members[group] &= around->spins ^ rule->uphill_if_down[group];
    }
    return groups;
}

/* What happened to a stretch of words. Counting bits from memory afterwards is quicker than taking
 * each vector apart. */
enum { STRETCH_WORDS = 4 * CHUNK_WORDS };

struct stretch {
    alignas(CHUNK_BYTES) uint64_t attempted[STRETCH_WORDS], flipped[STRETCH_WORDS];
    /* Of the sites that flipped, beforehand: their spins, and their unlike neighbours in binary. */
    uint64_t up[STRETCH_WORDS], unlike[3][STRETCH_WORDS];
};

KERNEL_INLINE void count_stretch(const struct stretch *stretch, int words, int colour,
                                 struct counts *counts)
{
    int64_t attempts = 0, flips = 0, up = 0, unlike = 0;
    for (int word = 0; word < words; word++) {
        attempts += count_word(stretch->attempted[word]);
        flips += count_word(stretch->flipped[word]);
        up += count_word(stretch->up[word]);
        unlike += count_word(stretch->unlike[0][word]) + 2 * count_word(stretch->unlike[1][word]) +
                  4 * count_word(stretch->unlike[2][word]);
    }
    const int64_t rise = flips - 2 * up;
    counts->attempts += attempts;
    counts->flips += flips;
    counts->tally.unlike += 4 * flips - 2 * unlike;
    counts->tally.up += rise;
    counts->tally.staggered_up += colour ? -rise : rise;
}

KERNEL_INLINE void update_vector(struct updater *updater, enum grouping grouping,
                                 enum passing passing, const struct walk *walk,
                                 struct stretch *stretch, int word)
{
    const struct neighbourhood around = look_around(walk);
    const struct sum unlike = count_unlike(&around);
    const struct groups groups = sort_sites(&updater->rule, grouping, &around, unlike);
    const struct decision decision =
        decide(updater, passing, &groups, around.inside, (unsigned)word % CHUNK_WORDS);
    vector flipped = decision.flip.below;
    if (grouping == GROUP_BY_SETTING)
        flipped ^= around.spins & around.inside;
    store(walk->own + walk->word, around.spins ^ flipped);

    store(stretch->attempted + word, decision.attempt.below);
    store(stretch->flipped + word, flipped);
    store(stretch->up + word, flipped & around.spins);
    store(stretch->unlike[0] + word, flipped & unlike.ones);
    store(stretch->unlike[1] + word, flipped & unlike.twos);
    store(stretch->unlike[2] + word, flipped & unlike.fours);
}

KERNEL_INLINE void update_inside(struct updater *updater, enum grouping grouping,
                                 enum passing passing, int colour, int from_word, int end_word)
{
    struct walk walk = walk_from(updater->lattice, colour, from_word);
    while (walk.word < end_word) {
        struct stretch stretch;
        const int words = LESSER(end_word - walk.word, STRETCH_WORDS);
        for (int word = 0; word < words; word += VECTOR_WORDS, walk_on(&walk))
            update_vector(updater, grouping, passing, &walk, &stretch, word);
        count_stretch(&stretch, words, colour, &updater->counts);
    }
}

/* Sites on the seam touch one another, so they take turns. */
TARGET static void update_seam(struct updater *updater, int colour, int slot, int end_slot)
{
    struct lattice *lattice = updater->lattice;
    struct rng rng = updater->rng;
    struct counts counts = updater->counts;
    for (int y = slot / lattice->pitch; y * lattice->pitch < end_slot; y++) {
        const struct seam seam = seam_in_row(lattice, colour, y);
        const int from_x = 2 * (slot - y * lattice->pitch);
        const int end_x = LESSER(2 * (end_slot - y * lattice->pitch), lattice->size.width);
        for (int x = seam.first; x < end_x; x += seam.stride)
            if (x >= from_x)
                attempt_site(lattice, &updater->rule, site_at(lattice, x, y), draw(&rng), &counts);
    }
    updater->rng = rng;
    updater->counts = counts;
}

TARGET static void checkerboard(struct updater *updater, int colour, int slot, int end_slot)
{
    const struct rule *rule = &updater->rule;
    const int chunks = (end_slot + CHUNK_SLOTS - 1) / CHUNK_SLOTS;
    const int word = slot / 64, end = LESSER(chunks * CHUNK_WORDS, updater->lattice->words);
    if (rule->grouping == GROUP_BY_SETTING)
        update_inside(updater, GROUP_BY_SETTING, PASS_NEVER, colour, word, end);
    else if (rule->grouping == GROUP_BY_COST && rule->rarely_passes)
        update_inside(updater, GROUP_BY_COST, PASS_RARELY, colour, word, end);
    else if (rule->grouping == GROUP_BY_COST)
        update_inside(updater, GROUP_BY_COST, PASS_OFTEN, colour, word, end);
    else if (rule->rarely_passes)
        update_inside(updater, GROUP_BY_UPHILL, PASS_RARELY, colour, word, end);
    else
        update_inside(updater, GROUP_BY_UPHILL, PASS_OFTEN, colour, word, end);
    if (has_seam(updater->lattice))
        update_seam(updater, colour, slot, end_slot);
}

#endif
