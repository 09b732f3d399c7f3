/* The chance that one site flips, in the forms that the kernels use.
 * N. Metropolis et al., J. Chem. Phys. 21, 1087 (1953); R. J. Glauber, J. Math. Phys. 4, 294
 * (1963).
 *
 * Metropolis always takes a move that costs nothing, which makes some lattices cycle for ever. So
 * each site is passed over at random, whatever its neighbours. One uniform number u decides both:
 * the site is attempted if u < 1 - pass_over, and flips if u < (1 - pass_over) * probability. */
#ifndef MODEL_ISING_RULE_H
#define MODEL_ISING_RULE_H

#include "model/ising/planes.h"
#include "model/ising/system.h"

#include <stdalign.h>

enum { NEIGHBOURHOODS = 5 }; /* from 0 to 4 neighbours are up */
enum { MAX_COINS = NEIGHBOURHOODS + 2 };

/* The vector kernel compares the first digits of every u at once. The few sites that are still
 * tied then get a tail of further digits, as an integer. */
enum { SLICED_DIGITS = 8, TAIL_DIGITS = 31 };

/* The same word in every lane of a vector. */
struct lanes {
    alignas(CHUNK_BYTES) uint64_t word[CHUNK_WORDS];
};

struct threshold {
    struct lanes digits[SLICED_DIGITS]; /* all set or all clear; the most significant first */
    struct lanes tail; /* in each half of a word, the greatest tail that is below the threshold */
};

/* How the vector kernel sorts sites into groups that have a threshold of their own. */
enum grouping {
    GROUP_BY_COST,    /* Metropolis with no field: flips that cost 8 |g|, and 4 |g| */
    GROUP_BY_UPHILL,  /* Metropolis: for each neighbourhood, the spin whose flip costs energy */
    GROUP_BY_SETTING, /* heat bath: each neighbourhood but the last; u sets the spin afresh */
};

struct rule {
    /* By spin, and by the number of neighbours that are up. */
    double energy_change[2][NEIGHBOURHOODS], probability[2][NEIGHBOURHOODS];
    double pass_over;

    /* For one site at a time, as fractions of 2^63. */
    uint64_t flip_below[2][NEIGHBOURHOODS], attempt_below;

    enum grouping grouping;
    bool antiferromagnet;
    bool rarely_passes;                           /* only if the sliced digits of u are all ones */
    uint64_t uphill_if_down[NEIGHBOURHOODS];      /* all set or all clear */
    struct threshold common;                      /* of the sites that are in no group */
    struct threshold differences[NEIGHBOURHOODS]; /* each group's, xor the common one */

    /* For typewriter order, which tosses its coins before it knows which it needs: one for each
     * different chance. That of a neighbourhood allows an uphill flip, or sets the spin. */
    struct threshold coins[MAX_COINS];
    int coin_count, attempt_coin, neighbourhood_coin[NEIGHBOURHOODS];
};

void rule_prepare(struct rule *rule, const struct ising_system *system,
                  enum ising_algorithm algorithm);

#endif
