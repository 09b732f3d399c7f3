#include "model/walk.h"

#include "base/memory.h"
#include "model/walker.h"

#include <gsl/gsl_sf_erf.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct walk {
    struct walker walker;
    struct passages passages;
    struct proposal proposals[WALK_REMEMBERED]; /* a ring, without the probabilities */
    uint64_t remembered;
};

static void complete(struct settings *settings)
{
    target_place_start(settings, settings->use == USE_LIVE);
}

static size_t observables(const struct settings *settings, struct observable *list)
{
    list[WALK_X] = (struct observable){.name = "x"};
    list[WALK_X2] = (struct observable){.name = "x2", .label = "x²"};
    list[WALK_ACCEPTANCE] = (struct observable){
        .name = "acceptance", .technique = true, .quantity.follower = true, .spacing = 1};
    if (target_of(settings).shape == WALK_BIMODAL)
        return WALK_F;
    list[WALK_F] = (struct observable){.name = "f", .quantity.follower = true};
    return WALK_F + 1;
}

/* The hazard function gives exp(s^2 / 2) erfc(s / sqrt 2) without forming either factor. */
static double scaled_normal_tail(double s)
{
    return sqrt(2 / M_PI) / gsl_sf_hazard(s);
}

static void exact(const struct settings *settings, double *values)
{
    const struct target target = target_of(settings);
    const double reach = settings->values[WALK_DELTA].real / target.scale;
    values[WALK_X] = target.mean;
    values[WALK_X2] = target.mean * target.mean + target.deviation * target.deviation;
    if (target.shape == WALK_NORMAL) {
        const double b = reach / sqrt(8);
        values[WALK_ACCEPTANCE] = erfc(b) - expm1(-b * b) / (b * sqrt(M_PI));
        values[WALK_F] = scaled_normal_tail(target.scale) / 2;
    } else if (target.shape == WALK_EXPONENTIAL) {
        const double a =
            settings->values[WALK_BOUNDARY].integer == WALK_REFLECT ? reach / 2 : reach;
        values[WALK_ACCEPTANCE] = -expm1(-a) / a;
        values[WALK_F] = scaled_normal_tail(1 / target.scale) / target.scale;
    }
}

static const char *step_name(const struct settings *settings)
{
    (void)settings;
    return "step";
}

static double step_nanoseconds(const struct settings *settings)
{
    (void)settings;
    return 10;
}

static double step_moves(const struct settings *settings)
{
    (void)settings;
    return 1;
}

static void *create(const struct settings *settings, uint64_t key, struct error *error)
{
    (void)error;
    struct walk *walk = allocate(1, sizeof *walk);
    walker_begin(&walk->walker, settings, key);
    walk->passages = passages_begin(&walk->walker.target, walk->walker.x);
    return walk;
}

static bool change(void *state, const struct settings *settings, struct error *error)
{
    (void)error;
    struct walk *walk = state;
    walker_adopt(&walk->walker, settings);
    passages_aim(&walk->passages, &walk->walker.target, walk->walker.x);
    walk->remembered = 0;
    return true;
}

/* Remembers the steps from `first` on of those that the walker is about to take. */
static void remember(struct walk *walk, const double *positions, const double *accepted,
                     size_t first, size_t count)
{
    for (size_t i = first; i < count; i++) {
        const double from = i > 0 ? positions[i - 1] : walk->walker.x;
        walk->proposals[walk->remembered++ % WALK_REMEMBERED] = (struct proposal){
            .from = from,
            .to = walker_proposal(&walk->walker, i, from),
            .accepted = accepted[i] != 0,
        };
    }
}

/* f is exp(-|x|) / 2 under the normal target, and twice the normal density under the
 * exponential. */
static void measure(const struct walker *walker, double *const *series, size_t count)
{
    const double *x = series[WALK_X];
    double *square = series[WALK_X2];
    for (size_t i = 0; i < count; i++)
        square[i] = x[i] * x[i];
    if (walker->target.shape == WALK_NORMAL)
        walker->maths->decay(series[WALK_F], x, count, 0.5, 1);
    else if (walker->target.shape == WALK_EXPONENTIAL)
        walker->maths->decay(series[WALK_F], square, count, sqrt(2 / M_PI), 0.5);
}

static bool advance(void *state, struct batch *batch, struct error *error)
{
    (void)error;
    struct walk *walk = state;
    const size_t total = (size_t)CLAMP(batch->moves, 0, (int64_t)batch->wanted);
    while (batch->count < total) {
        double *positions = batch->series[WALK_X] + batch->count;
        double *accepted = batch->series[WALK_ACCEPTANCE] + batch->count;
        const size_t left = total - batch->count;
        const size_t count = walker_look_ahead(&walk->walker, left, positions, accepted);
        remember(walk, positions, accepted, left - LESSER(left, WALK_REMEMBERED), count);
        passages_follow(&walk->passages, positions, count);
        walker_take(&walk->walker, positions, count);
        batch->count += count;
    }
    measure(&walk->walker, batch->series, total);
    batch->moves -= (int64_t)total;
    return true;
}

struct walk_view walk_view(const struct walk *walk)
{
    const struct target *target = &walk->walker.target;
    struct walk_view view = {
        .x = walk->walker.x,
        .proposal_count = (size_t)LESSER(walk->remembered, WALK_REMEMBERED),
    };
    for (size_t age = 0; age < view.proposal_count; age++) {
        struct proposal *proposal = &view.proposals[age];
        *proposal = walk->proposals[(walk->remembered - 1 - age) % WALK_REMEMBERED];
        const double fall =
            target_energy(target, proposal->from) - target_energy(target, proposal->to);
        proposal->probability = exp(fmin(fall, 0));
    }
    memcpy(view.passage, walk->passages.times, sizeof view.passage);
    return view;
}

const struct model walk_model = {
    .name = "walk",
    .summary = "a Metropolis walker on the line",
    .parameters = walk_parameters,
    .parameter_count = WALK_PARAMETERS,
    .complete = complete,
    .check = target_check,
    .applies = target_applies,
    .fit_slider = target_fit_slider,
    .observables = observables,
    .exact = exact,
    .step_name = step_name,
    .step_nanoseconds = step_nanoseconds,
    .step_moves = step_moves,
    .create = create,
    .destroy = free,
    .change = change,
    .advance = advance,
};
