/* Compares a uniform number of its own with each site's threshold, drawing only the digits that
 * the comparison needs: about nine random bits a site, for a chance that is good to 39. */
#ifndef MODEL_ISING_KERNEL_CHANCE_H
#define MODEL_ISING_KERNEL_CHANCE_H

#include "model/ising/kernel/vector.h"

/* A site is passed over if its number is not below the common threshold. Rarely means only if all
 * its sliced digits are ones. */
enum passing { PASS_NEVER, PASS_RARELY, PASS_OFTEN };

/* Sites that have a threshold other than the common one. */
struct groups {
    vector members[NEIGHBOURHOODS];
    const struct threshold *common, *differences;
    int count;
};

/* As far as the digits have been drawn. */
struct comparison {
    vector below, tied;
};

struct decision {
    struct comparison flip, attempt;
};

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

KERNEL_INLINE struct decision compare_digits(enum passing passing, const struct groups *groups,
                                             vector sites, vector *generator)
{
    struct decision decision = {.flip.tied = sites, .attempt.tied = sites};
    /* Given all the digits at once, a compiler regroups them and runs out of registers. */
    PARTLY_UNROLLED
    for (int digit = 0; digit < SLICED_DIGITS; digit++) {
        const vector random = next_random(generator);
        const vector common =
            passing == PASS_RARELY ? ~(vector){0} : load(groups->common->digits[digit].word);
        vector threshold = common;
        UNROLLED
        for (int group = 0; group < groups->count; group++)
            threshold ^=
                groups->members[group] & load(groups->differences[group].digits[digit].word);
        compare_digit(&decision.flip, random, threshold);
        if (passing == PASS_OFTEN)
            compare_digit(&decision.attempt, random, common);
        else
            decision.attempt.tied &= random;
    }
    if (passing == PASS_NEVER)
        decision.attempt = (struct comparison){.below = sites};
    else if (passing == PASS_RARELY)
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
KERNEL_INLINE void break_ties(const struct groups *groups, vector random, struct decision *decision)
{
    const halves tied = (halves)(decision->flip.tied | decision->attempt.tied);
    const vector first = (vector)(tied & -tied);
    const vector common = load(groups->common->tail.word);
    vector greatest = common;
    UNROLLED
    for (int group = 0; group < groups->count; group++)
        greatest ^= ~(vector)((halves)(first & groups->members[group]) == 0) &
                    load(groups->differences[group].tail.word);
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
        generator[part] = CHOOSE(moving, moved[part], generator[part]);
    return random;
}

KERNEL_INLINE struct decision decide(struct updater *updater, enum passing passing,
                                     const struct groups *groups, vector sites, unsigned lane)
{
    vector generator[4];
    UNROLLED
    for (int part = 0; part < 4; part++)
        generator[part] = load(updater->generators[part].word + lane);

    struct decision decision = compare_digits(passing, groups, sites, generator);
    break_ties(groups, next_random(generator), &decision);
    for (vector tied; __builtin_expect(any(tied = decision.flip.tied | decision.attempt.tied), 0);)
        break_ties(groups, next_random_where(generator, tied), &decision);

    UNROLLED
    for (int part = 0; part < 4; part++)
        store(updater->generators[part].word + lane, generator[part]);
    return decision;
}

#endif
