/* The Metropolis steps that `walk` and `passage` share. */
#ifndef MODEL_WALKER_H
#define MODEL_WALKER_H

#include "model/vector_maths.h"
#include "model/walk_target.h"

/* Random numbers are drawn for this many steps at a time. */
enum { WALKER_BLOCK = 256 };

struct walker {
    struct target target;
    double delta;
    bool reflects;
    double x;

    const struct vector_maths *maths;
    struct vector_rng rng;
    double uniforms[WALKER_BLOCK];     /* for the proposals */
    double log_uniforms[WALKER_BLOCK]; /* for the decisions */
    size_t used;                       /* of the block */
};

/* Puts the walker at its start. */
void walker_begin(struct walker *walker, const struct settings *settings, uint64_t key);

/* Keeps the position, or its mirror image if that alone is in the new support. */
void walker_adopt(struct walker *walker, const struct settings *settings);

/* Works out from 1 to `wanted` steps without taking them, and returns their number. `accepted` is
 * filled with 0 or 1. */
size_t walker_look_ahead(struct walker *walker, size_t wanted, double *positions, double *accepted);

/* What the step with this index among those looked at proposes from `x`. */
double walker_proposal(const struct walker *walker, size_t index, double x);

/* Takes the first `count` of the steps that were looked at. */
void walker_take(struct walker *walker, const double *positions, size_t count);

/* When a walker first reached each of the goals. */
struct passages {
    struct interval goals[PASSAGE_GOALS];
    int64_t times[PASSAGE_GOALS]; /* or NOT_YET */
    int64_t steps;                /* followed so far */
    int pending;
};

struct passages passages_begin(const struct target *target, double x);

/* Moves the goals that are still pending to those of another target. */
void passages_aim(struct passages *passages, const struct target *target, double x);

/* Follows the walker up to its last goal, and returns how many of the positions that took. */
size_t passages_follow(struct passages *passages, const double *positions, size_t count);

#endif
