#include "model/passage.h"

#include "base/memory.h"
#include "model/walker.h"

#include <math.h>
#include <stdlib.h>

/* Several seconds for one walker, where an error bar needs hundreds of them. */
static const double LONGEST_PASSAGE = 1e9;

/* Steps worked out beyond the last goal are wasted, so look ahead little at first. */
enum { FIRST_LOOK_AHEAD = 12 };

struct passage {
    struct walker walker;
    double start;
    struct passages at_start, passages;
};

static void complete(struct settings *settings)
{
    target_place_start(settings, true);
}

/* The mean time to the last goal, to within a small factor. Short steps diffuse, or drift at a
 * quarter of their length on a steep slope; long ones seldom land on the target. */
static double step_moves(const struct settings *settings)
{
    const struct target target = target_of(settings);
    const double reach = settings->values[WALK_DELTA].real / target.scale;
    const double distance = fabs(settings->values[WALK_START].real - target.mean) / target.scale;
    if (distance == 0)
        return 1;
    double diffusion = target.shape == WALK_EXPONENTIAL ? distance : log1p(distance);
    if (target.shape == WALK_BIMODAL)
        diffusion += 4000 * fmin(distance, 1) * exp(-reach / 2); /* over the barrier */
    return 6 * diffusion / (reach * reach) + 4 * (1 + distance) / reach + 1.5 * reach;
}

static double step_nanoseconds(const struct settings *settings)
{
    return 100 + 7 * step_moves(settings);
}

static bool check(const struct settings *settings, struct error *error)
{
    if (!target_check(settings, error))
        return false;
    const double steps = step_moves(settings);
    return steps <= LONGEST_PASSAGE ||
           refuse(error,
                  "with --delta %g each walker would need about %.0e steps to come in from %g; "
                  "the limit is %.0e",
                  settings->values[WALK_DELTA].real, steps, settings->values[WALK_START].real,
                  LONGEST_PASSAGE);
}

static size_t observables(const struct settings *settings, struct observable *list)
{
    (void)settings;
    list[PASSAGE_CROSS] = (struct observable){.name = "t_cross", .technique = true, .spacing = 1};
    list[PASSAGE_1] = (struct observable){.name = "t_1", .technique = true, .spacing = 1};
    list[PASSAGE_2] = (struct observable){.name = "t_2", .technique = true, .spacing = 1};
    list[PASSAGE_3] = (struct observable){.name = "t_3", .technique = true, .spacing = 1};
    return PASSAGE_GOALS;
}

static void exact(const struct settings *settings, double *values)
{
    const struct target target = target_of(settings);
    const struct passages at_start = passages_begin(&target, settings->values[WALK_START].real);
    for (size_t goal = 0; goal < PASSAGE_GOALS; goal++)
        if (at_start.times[goal] == 0)
            values[goal] = 0;
}

static const char *step_name(const struct settings *settings)
{
    (void)settings;
    return "walker";
}

static void *create(const struct settings *settings, uint64_t key, struct error *error)
{
    (void)error;
    struct passage *passage = allocate(1, sizeof *passage);
    walker_begin(&passage->walker, settings, key);
    passage->start = passage->walker.x;
    passage->at_start = passages_begin(&passage->walker.target, passage->start);
    passage->passages = passage->at_start;
    return passage;
}

/* Returns the number of steps taken. */
static int64_t walk_on(struct passage *passage)
{
    double positions[WALKER_BLOCK], accepted[WALKER_BLOCK];
    const size_t wanted = FIRST_LOOK_AHEAD + (size_t)passage->passages.steps / 2;
    const size_t count = walker_look_ahead(&passage->walker, wanted, positions, accepted);
    const size_t taken = passages_follow(&passage->passages, positions, count);
    walker_take(&passage->walker, positions, taken);
    return (int64_t)taken;
}

static bool advance(void *state, struct batch *batch, struct error *error)
{
    (void)error;
    struct passage *passage = state;
    while (batch->count < batch->wanted && batch->moves > 0) {
        batch->moves -= passage->passages.pending > 0 ? walk_on(passage) : 1;
        if (passage->passages.pending > 0)
            continue;
        for (size_t goal = 0; goal < PASSAGE_GOALS; goal++)
            batch->series[goal][batch->count] = (double)passage->passages.times[goal];
        batch->count++;
        passage->walker.x = passage->start;
        passage->passages = passage->at_start;
    }
    return true;
}

const struct model passage_model = {
    .name = "passage",
    .summary = "how long Metropolis walkers take to come in from a distant start",
    .parameters = walk_parameters,
    .parameter_count = WALK_PARAMETERS,
    .independent = true,
    .complete = complete,
    .check = check,
    .applies = target_applies,
    .fit_slider = target_fit_slider,
    .observables = observables,
    .exact = exact,
    .step_name = step_name,
    .step_nanoseconds = step_nanoseconds,
    .step_moves = step_moves,
    .create = create,
    .destroy = free,
    .advance = advance,
};
