/* Exact samples of the Ising model, by coupling from the past. */
#ifndef MODEL_ISING_PERFECT_H
#define MODEL_ISING_PERFECT_H

#include "model/ising/ising.h"

extern const struct model perfect_model;

enum perfect_parameter { PERFECT_METHOD = ISING_SIZE + 1 };
enum perfect_method { PERFECT_CLUSTER, PERFECT_SANDWICH };

/* How many sweeps back the successful start was. */
enum perfect_observable { PERFECT_TIME = ISING_BINDER + 1 };

enum { PERFECT_MAX_ATTEMPTS = 32 };

/* The sample being drawn or, until the next move, the one just finished. */
struct perfect_view {
    /* The two bounds. For `sandwich` they are spins; for `cluster`, a site is set if the bond to
     * its right is open. */
    const struct lattice *upper, *lower;
    const struct lattice *undecided; /* set where the bounds differ, in a spin or in a bond */
    const struct lattice *sample;    /* the latest; NULL before the first */
    bool finished;
    uint64_t start, now;                          /* in sweeps before time 0 */
    size_t attempts;                              /* this one included */
    double undecided_share[PERFECT_MAX_ATTEMPTS]; /* at the end of each attempt; now, of this one */
};

struct perfect;

struct perfect_view perfect_view(struct perfect *perfect);

#endif
