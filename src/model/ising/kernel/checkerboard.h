/* Updates a vector of sites of one colour at once: multi-spin coding, after R. Zorn, H. J. Herrmann
 * and C. Rebbi, Comput. Phys. Commun. 23, 337 (1981), but with a uniform number for every site. */
#ifndef MODEL_ISING_KERNEL_CHECKERBOARD_H
#define MODEL_ISING_KERNEL_CHECKERBOARD_H

#include "model/ising/kernel/neighbours.h"

/* The facts about a rule for which the loop is compiled separately. */
struct variant {
    enum grouping grouping;
    bool often_passes;
};

struct groups {
    int count;
    vector members[NEIGHBOURHOODS];
};

/* Each site's uniform number against a threshold, as far as its digits have been drawn. */
struct comparison {
    vector below, tied;
};

struct decision {
    struct comparison flip, attempt;
};

KERNEL_INLINE struct groups sort_sites(const struct rule *rule, enum grouping grouping,
                                       const struct neighbourhood *around, struct sum unlike)
{
    if (grouping == GROUP_BY_COST)
        return rule->antiferromagnet ? (struct groups){2, {equals(unlike, 4), equals(unlike, 3)}}
                                     : (struct groups){2, {equals(unlike, 0), equals(unlike, 1)}};
    const struct sum up = add_four(around->above, around->below, around->near, around->far);
    struct groups groups = {.count = NEIGHBOURHOODS - (grouping == GROUP_BY_SETTING)};
    UNROLLED
    for (int group = 0; group < NEIGHBOURHOODS; group++) {
        groups.members[group] = equals(up, group);
        if (grouping == GROUP_BY_UPHILL)
            groups.members[group] &= around->spins ^ load(rule->uphill_if_down[group].word);
    }
    return groups;
}

KERNEL_INLINE vector next_random(vector *generator)
{
    vector random;
    XOSHIRO_NEXT(generator, random);
    return random;
}

KERNEL_INLINE void compare_digit(struct comparison *comparison, vector random, vector threshold)
{
    const vector settled = comparison->tied & (random ^ threshold);
    comparison->below |= settled & threshold;
    comparison->tied ^= settled;
}

KERNEL_INLINE struct decision compare_digits(const struct rule *rule, struct variant variant,
                                             const struct groups *groups, vector sites,
                                             vector *generator)
{
    struct decision decision = {.flip.tied = sites, .attempt.tied = sites};
    UNROLLED
    for (int digit = 0; digit < SLICED_DIGITS; digit++) {
        const vector random = next_random(generator);
        const vector common = load(rule->common.digits[digit].word);
        vector threshold = common;
        UNROLLED
        for (int group = 0; group < groups->count; group++)
            threshold ^= groups->members[group] & load(rule->differences[group].digits[digit].word);
        compare_digit(&decision.flip, random, threshold);
        if (variant.often_passes)
            compare_digit(&decision.attempt, random, common);
        else
            decision.attempt.tied &= random;
    }
    if (variant.grouping == GROUP_BY_SETTING)
        decision.attempt = (struct comparison){.below = sites};
    else if (!variant.often_passes)
        decision.attempt = (struct comparison){.below = sites ^ decision.attempt.tied};
    return decision;
}

KERNEL_INLINE void compare_tail(struct comparison *comparison, vector sites, vector random,
                                vector greatest)
{
    const signed_halves tail = (signed_halves)((halves)random >> (32 - TAIL_DIGITS));
    comparison->below |= comparison->tied & sites & ~(vector)(tail > (signed_halves)greatest);
    comparison->tied &= ~sites;
}

/* Settles the first tied site in each half of a word, with that half of `random`. */
KERNEL_INLINE void break_ties(const struct rule *rule, const struct groups *groups, vector random,
                              struct decision *decision)
{
    const halves tied = (halves)(decision->flip.tied | decision->attempt.tied);
    const vector first = (vector)(tied & -tied);
    const vector common = load(rule->common.tail.word);
    vector greatest = common;
    UNROLLED
    for (int group = 0; group < groups->count; group++)
        greatest ^= ~(vector)((halves)(first & groups->members[group]) == 0) &
                    load(rule->differences[group].tail.word);
    compare_tail(&decision->flip, first, random, greatest);
    compare_tail(&decision->attempt, first, random, common);
}

/* Only the generators of words with a tie move on, so the width of a vector changes nothing. */
KERNEL_INLINE vector next_random_where(vector *generator, vector tied)
{
    const vector moving = -((tied | -tied) >> 63);
    vector moved[4] = {generator[0], generator[1], generator[2], generator[3]};
    const vector random = next_random(moved);
    UNROLLED
    for (int part = 0; part < 4; part++)
        generator[part] = choose(moving, moved[part], generator[part]);
    return random;
}

KERNEL_INLINE struct decision decide(struct updater *updater, struct variant variant,
                                     const struct groups *groups, vector sites, unsigned lane)
{
    const struct rule *rule = &updater->rule;
    vector generator[4];
    UNROLLED
    for (int part = 0; part < 4; part++)
        generator[part] = load(updater->generators[part].word + lane);

    struct decision decision = compare_digits(rule, variant, groups, sites, generator);
    break_ties(rule, groups, next_random(generator), &decision);
    for (vector tied; __builtin_expect(any(tied = decision.flip.tied | decision.attempt.tied), 0);)
        break_ties(rule, groups, next_random_where(generator, tied), &decision);

    UNROLLED
    for (int part = 0; part < 4; part++)
        store(updater->generators[part].word + lane, generator[part]);
    return decision;
}

KERNEL_INLINE void update_inside(struct updater *updater, struct variant variant, int colour,
                                 int word, int end_word)
{
    int64_t attempts = 0, flips = 0, were_up = 0, were_unlike = 0;
    for (struct walk walk = walk_from(updater->lattice, colour, word); walk.word < end_word;
         walk_on(&walk)) {
        const struct neighbourhood around = look_around(&walk);
        const struct sum unlike = count_unlike(&around);
        const struct groups groups = sort_sites(&updater->rule, variant.grouping, &around, unlike);
        const struct decision decision =
            decide(updater, variant, &groups, around.inside, (unsigned)walk.word % CHUNK_WORDS);
        vector flipped = decision.flip.below;
        if (variant.grouping == GROUP_BY_SETTING)
            flipped ^= around.spins & around.inside;
        store(walk.own + walk.word, around.spins ^ flipped);

        attempts += count_bits(decision.attempt.below);
        flips += count_bits(flipped);
        were_up += count_bits(flipped & around.spins);
        were_unlike += total(unlike, flipped);
    }
    struct counts *counts = &updater->counts;
    const int64_t rise = flips - 2 * were_up;
    counts->attempts += attempts;
    counts->flips += flips;
    counts->tally.unlike += 4 * flips - 2 * were_unlike;
    counts->tally.up += rise;
    counts->tally.staggered_up += colour ? -rise : rise;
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
                attempt_site(lattice, &updater->rule, x, y, &rng, &counts);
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
        update_inside(updater, (struct variant){GROUP_BY_SETTING, false}, colour, word, end);
    else if (rule->grouping == GROUP_BY_COST && rule->rarely_passes)
        update_inside(updater, (struct variant){GROUP_BY_COST, false}, colour, word, end);
    else if (rule->grouping == GROUP_BY_COST)
        update_inside(updater, (struct variant){GROUP_BY_COST, true}, colour, word, end);
    else if (rule->rarely_passes)
        update_inside(updater, (struct variant){GROUP_BY_UPHILL, false}, colour, word, end);
    else
        update_inside(updater, (struct variant){GROUP_BY_UPHILL, true}, colour, word, end);
    if (has_seam(updater->lattice))
        update_seam(updater, colour, slot, end_slot);
}

#endif
