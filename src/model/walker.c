/* N. Metropolis, A. W. Rosenbluth, M. N. Rosenbluth, A. H. Teller and E. Teller,
 * J. Chem. Phys. 21, 1087 (1953).
 *
 * A step from x to y is accepted if log u < energy(x) - energy(y). The logarithms do not depend on
 * the walker, so they are drawn ahead, and each rule is arranged to leave as little as possible
 * between one position and the next. */
#include "model/walker.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <math.h>

/* Only the first lane counts. Comparing vectors gives a mask, where comparing doubles would give a
 * branch that no processor can predict. */
typedef double real __attribute__((vector_size(16)));
typedef int64_t mask __attribute__((vector_size(16)));

struct trial {
    real y;
    mask accepted;
};

typedef struct trial rule(const struct target *target, real x, real step, real log_u);

ALWAYS_INLINE real lane(double x)
{
    return (real){x, x};
}

ALWAYS_INLINE real magnitude(real x)
{
    return (real)((mask)x & INT64_MAX);
}

ALWAYS_INLINE real choose(mask first, real a, real b)
{
    return (real)(((mask)a & first) | ((mask)b & ~first));
}

ALWAYS_INLINE struct trial try_normal(const struct target *target, real x, real step, real log_u)
{
    const real bound = -target->scale * target->scale * log_u - 0.5 * step * step;
    return (struct trial){x + step, (mask)(x * step < bound)};
}

ALWAYS_INLINE struct trial try_rejecting(const struct target *target, real x, real step, real log_u)
{
    const real lowest_x = choose((mask)(step < -target->scale * log_u), -step, lane(INFINITY));
    return (struct trial){x + step, (mask)(x >= lowest_x)};
}

ALWAYS_INLINE struct trial try_reflecting(const struct target *target, real x, real step,
                                          real log_u)
{
    const real y = magnitude(x + step);
    return (struct trial){y, (mask)(y < x - target->scale * log_u)};
}

/* The nearer peak nearly always settles the matter. The farther one lowers the energy by less than
 * exp(-t) < 1 / (1 + t^4 / 24), where t = 2 BIMODAL_PEAK |x| / sigma. */
ALWAYS_INLINE struct trial try_bimodal(const struct target *target, real x, real step, real log_u)
{
    const double peak = BIMODAL_PEAK * target->scale, variance = target->scale * target->scale;
    const real y = x + step, from = magnitude(x), to = magnitude(y);
    const real rise = (to - from) * (to + (from - 2 * peak)), allowed = -2 * variance * log_u;
    const double t = LESSER(from[0], to[0]) * (2 * peak / variance);
    if (fabs(rise[0] - allowed[0]) * (24 + t * t * t * t) > 48 * variance)
        return (struct trial){y, (mask)(rise < allowed)};
    const double fall = target_energy(target, x[0]) - target_energy(target, y[0]);
    return (struct trial){y, (mask)(log_u < fall)};
}

ALWAYS_INLINE double step_of(double delta, double uniform)
{
    return 2 * delta * (uniform - 0.5);
}

ALWAYS_INLINE void follow_rule(rule *try, const struct walker *walker, size_t count,
                               double *restrict positions, double *restrict accepted)
{
    const struct target target = walker->target;
    const double delta = walker->delta;
    const double *uniforms = walker->uniforms + walker->used;
    const double *log_uniforms = walker->log_uniforms + walker->used;
    real x = lane(walker->x);
    for (size_t i = 0; i < count; i++) {
        const struct trial trial =
            try(&target, x, lane(step_of(delta, uniforms[i])), lane(log_uniforms[i]));
        x = choose(trial.accepted, trial.y, x);
        positions[i] = x[0];
        accepted[i] = choose(trial.accepted, lane(1), lane(0))[0];
    }
}

static void draw_block(struct walker *walker)
{
    walker->maths->uniforms(&walker->rng, walker->uniforms, WALKER_BLOCK);
    walker->maths->uniforms(&walker->rng, walker->log_uniforms, WALKER_BLOCK);
    walker->maths->log(walker->log_uniforms, WALKER_BLOCK);
    walker->used = 0;
}

void walker_begin(struct walker *walker, const struct settings *settings, uint64_t key)
{
    walker->x = settings->values[WALK_START].real;
    walker->maths = vector_maths();
    walker->rng = vector_rng_seeded(key);
    walker->used = WALKER_BLOCK;
    walker_adopt(walker, settings);
}

void walker_adopt(struct walker *walker, const struct settings *settings)
{
    walker->target = target_of(settings);
    walker->delta = settings->values[WALK_DELTA].real;
    const bool positive = walker->target.shape == WALK_EXPONENTIAL;
    walker->reflects = positive && settings->values[WALK_BOUNDARY].integer == WALK_REFLECT;
    if (positive)
        walker->x = fabs(walker->x);
}

size_t walker_look_ahead(struct walker *walker, size_t wanted, double *positions, double *accepted)
{
    if (walker->used == WALKER_BLOCK)
        draw_block(walker);
    const size_t count = LESSER(wanted, WALKER_BLOCK - walker->used);
    if (walker->target.shape == WALK_NORMAL)
        follow_rule(try_normal, walker, count, positions, accepted);
    else if (walker->target.shape == WALK_BIMODAL)
        follow_rule(try_bimodal, walker, count, positions, accepted);
    else if (walker->reflects)
        follow_rule(try_reflecting, walker, count, positions, accepted);
    else
        follow_rule(try_rejecting, walker, count, positions, accepted);
    return count;
}

double walker_proposal(const struct walker *walker, size_t index, double x)
{
    const double y = x + step_of(walker->delta, walker->uniforms[walker->used + index]);
    return walker->reflects ? fabs(y) : y;
}

void walker_take(struct walker *walker, const double *positions, size_t count)
{
    walker->x = positions[count - 1];
    walker->used += count;
}

/* The index of the first position in the goal, or `count`. */
static size_t first_within(struct interval goal, const double *positions, size_t count)
{
    size_t i = 0;
    while (i < count && GREATER(goal.low - positions[i], positions[i] - goal.high) > 0)
        i++;
    return i;
}

size_t passages_follow(struct passages *passages, const double *positions, size_t count)
{
    size_t needed = 0;
    for (size_t goal = 0; goal < PASSAGE_GOALS; goal++) {
        if (passages->times[goal] != NOT_YET)
            continue;
        const size_t arrival = first_within(passages->goals[goal], positions, count) + 1;
        if (arrival <= count) {
            passages->times[goal] = passages->steps + (int64_t)arrival;
            passages->pending--;
        }
        needed = CLAMP(arrival, needed, count);
    }
    passages->steps += (int64_t)needed;
    return needed;
}

void passages_aim(struct passages *passages, const struct target *target, double x)
{
    const double mean = target->mean;
    passages->goals[PASSAGE_CROSS] =
        x > mean ? (struct interval){-INFINITY, mean} : (struct interval){mean, INFINITY};
    for (int goal = PASSAGE_1; goal <= PASSAGE_3; goal++) {
        const double reach = (goal - PASSAGE_1 + 1) * target->deviation;
        passages->goals[goal] = (struct interval){mean - reach, mean + reach};
    }
    for (size_t goal = 0; goal < PASSAGE_GOALS; goal++)
        if (passages->times[goal] == NOT_YET && first_within(passages->goals[goal], &x, 1) == 0) {
            passages->times[goal] = passages->steps;
            passages->pending--;
        }
}

struct passages passages_begin(const struct target *target, double x)
{
    struct passages passages = {.pending = PASSAGE_GOALS};
    for (size_t goal = 0; goal < PASSAGE_GOALS; goal++)
        passages.times[goal] = NOT_YET;
    passages_aim(&passages, target, x);
    return passages;
}
