#include "model/walk_target.h"

#include <math.h>

/* In standard deviations from the mean. */
static const double FAR_START = 5, FARTHEST_SLIDER_START = 50;

/* A step smaller than this share of the position would be spoilt by rounding. */
static const double SMALLEST_RELATIVE_STEP = 1e-12;

const struct parameter walk_parameters[WALK_PARAMETERS] = {
    [WALK_TARGET] =
        {
            .name = "target",
            .label = "target",
            .help = "the distribution to sample",
            .kind = PARAMETER_CHOICE,
            .choices = (const char *const[]){"normal", "exponential", "bimodal", NULL},
        },
    [WALK_DELTA] =
        {
            .name = "delta",
            .technique = true,
            .label = "δ",
            .help = "the longest step that is proposed",
            .initial.real = 3.1622776601683795,
            .limits = {1e-9, 1e9},
            .slider = {0.01, 316},
            .slider_step = 0.1,
            .logarithmic = true,
        },
    [WALK_SIGMA] =
        {
            .name = "sigma",
            .label = "σ",
            .help = "the width of the normal target, or of each peak of the bimodal one",
            .initial.real = 1,
            .limits = {1e-6, 1e6},
            .slider = {0.1, 10},
            .slider_step = 0.05,
            .logarithmic = true,
        },
    [WALK_LAMBDA] =
        {
            .name = "lambda",
            .label = "λ",
            .help = "the rate of the exponential target",
            .initial.real = 1,
            .limits = {1e-6, 1e6},
            .slider = {0.1, 10},
            .slider_step = 0.05,
            .logarithmic = true,
        },
    [WALK_START] =
        {
            .name = "start",
            .technique = true,
            .label = "start",
            .help = "where the walker starts",
            .initial_help = "the mean; 5 standard deviations above it live and for passage",
            .limits = {-1e9, 1e9},
            .slider = {-50, 50},
            .slider_step = 0.5,
            .restarts = true,
        },
    [WALK_BOUNDARY] =
        {
            .name = "boundary",
            .technique = true,
            .label = "boundary",
            .help = "what the exponential walker does with a proposal below 0",
            .kind = PARAMETER_CHOICE,
            .choices = (const char *const[]){"reject", "reflect", NULL},
        },
};

struct target target_of(const struct settings *settings)
{
    const enum walk_target shape = settings->values[WALK_TARGET].integer;
    if (shape == WALK_EXPONENTIAL) {
        const double scale = 1 / settings->values[WALK_LAMBDA].real;
        return (struct target){.shape = shape, .scale = scale, .mean = scale, .deviation = scale};
    }
    const double sigma = settings->values[WALK_SIGMA].real;
    const double spread = shape == WALK_BIMODAL ? hypot(BIMODAL_PEAK, 1) : 1;
    return (struct target){.shape = shape, .scale = sigma, .deviation = spread * sigma};
}

double target_energy(const struct target *target, double x)
{
    const double z = fabs(x) / target->scale;
    if (target->shape == WALK_EXPONENTIAL)
        return x < 0 ? INFINITY : z;
    if (target->shape == WALK_NORMAL)
        return z * z / 2;
    return (z - BIMODAL_PEAK) * (z - BIMODAL_PEAK) / 2 - log1p(exp(-2 * BIMODAL_PEAK * z));
}

double walk_density(const struct settings *settings, double x)
{
    const struct target target = target_of(settings);
    const double root_two_pi = sqrt(2 * M_PI);
    const double areas[] = {
        [WALK_NORMAL] = root_two_pi, [WALK_EXPONENTIAL] = 1, [WALK_BIMODAL] = 2 * root_two_pi};
    return exp(-target_energy(&target, x)) / (areas[target.shape] * target.scale);
}

struct interval walk_bulk(const struct settings *settings)
{
    const struct target target = target_of(settings);
    if (target.shape == WALK_EXPONENTIAL)
        return (struct interval){0, 7 * target.scale};
    const double edge = (target.shape == WALK_BIMODAL ? BIMODAL_PEAK + 4 : 4) * target.scale;
    return (struct interval){-edge, edge};
}

void target_place_start(struct settings *settings, bool far)
{
    const struct target target = target_of(settings);
    if (!settings->given[WALK_START])
        settings->values[WALK_START].real = target.mean + (far ? FAR_START * target.deviation : 0);
}

bool target_check(const struct settings *settings, struct error *error)
{
    const double start = settings->values[WALK_START].real;
    const double delta = settings->values[WALK_DELTA].real;
    if (start < 0 && target_of(settings).shape == WALK_EXPONENTIAL)
        return refuse(error, "--start takes 0 or more with an exponential target, not %g", start);
    const double farthest = fmax(fabs(start), walk_bulk(settings).high);
    if (delta < SMALLEST_RELATIVE_STEP * farthest)
        return refuse(error, "--delta %g is lost in rounding at x = %g: it must be at least %g",
                      delta, farthest, SMALLEST_RELATIVE_STEP * farthest);
    return true;
}

bool target_applies(const struct settings *settings, size_t parameter)
{
    const bool exponential = target_of(settings).shape == WALK_EXPONENTIAL;
    if (parameter == WALK_LAMBDA || parameter == WALK_BOUNDARY)
        return exponential;
    return parameter != WALK_SIGMA || !exponential;
}

void target_fit_slider(const struct settings *settings, size_t parameter, struct interval *slider)
{
    if (parameter != WALK_START)
        return;
    const struct target target = target_of(settings);
    slider->high = target.mean + FARTHEST_SLIDER_START * target.deviation;
    slider->low = target.shape == WALK_EXPONENTIAL ? 0 : -slider->high;
}
