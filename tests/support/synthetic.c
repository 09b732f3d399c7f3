#include "support/synthetic.h"

#include "base/memory.h"
#include "stats/rng.h"

#include <complex.h>
#include <gsl/gsl_randist.h>
#include <math.h>

double process_tau(const struct process *process)
{
    double tau = 0;
    for (const struct mode *mode = process->modes; mode < process->modes + MAX_MODES; mode++) {
        const double complex root = mode->rho * cexp(I * mode->angle);
        const bool paired = mode->motion == MOTION_PAIRED;
        tau += mode->share * (paired ? 1 + mode->rho : creal((1 + root) / (1 - root)));
    }
    return tau;
}

static unsigned long next_for_gsl(void *rng)
{
    return (unsigned long)(rng_next(rng) >> 32);
}

static double uniform_for_gsl(void *rng)
{
    return rng_uniform(rng);
}

static double normal(struct rng *rng)
{
    static const gsl_rng_type ours = {
        .max = UINT32_MAX, .get = next_for_gsl, .get_double = uniform_for_gsl};
    const gsl_rng source = {.type = &ours, .state = rng};
    return gsl_ran_gaussian_ziggurat(&source, 1);
}

static void add_mode(struct mode mode, struct rng *rng, double *series, size_t length)
{
    const double rho = mode.motion == MOTION_SQUARED ? sqrt(mode.rho) : mode.rho;
    const double kick = sqrt(1 - rho * rho), cosine = cos(mode.angle), sine = sin(mode.angle);
    double x = normal(rng), y = normal(rng);
    for (size_t i = 0; i < length; i++) {
        if (mode.motion == MOTION_TELEGRAPH) {
            x = copysign(1, rng_uniform(rng) < (1 - rho) / 2 ? -x : x);
        } else if (mode.motion == MOTION_ROTATING) {
            const double turned = cosine * x - sine * y;
            y = rho * (sine * x + cosine * y) + kick * normal(rng);
            x = rho * turned + kick * normal(rng);
        } else if (mode.motion == MOTION_PAIRED && i % 2 == 0) {
            x = normal(rng);
        } else {
            x = rho * x + kick * normal(rng);
        }
        series[i] += sqrt(mode.share) * (mode.motion == MOTION_SQUARED ? (x * x - 1) / sqrt(2) : x);
    }
}

double *process_series(const struct process *process, uint64_t seed)
{
    struct rng rng = rng_seeded(seed);
    double *series = allocate(process->length, sizeof *series);
    for (size_t i = 0; i < MAX_MODES && process->modes[i].share > 0; i++)
        add_mode(process->modes[i], &rng, series, process->length);
    return series;
}

double *autoregression(double rho, size_t length, uint64_t seed)
{
    return process_series(&(struct process){.length = length, .modes = {{1, rho}}}, seed);
}

struct estimate estimate_mean(const double *series, size_t length, uint64_t discard)
{
    struct analysis *analysis = analysis_create(&(struct quantity){0}, 1, discard);
    analysis_add(analysis, &series, length);
    struct estimate estimate;
    analysis_estimate(analysis, 0, &estimate);
    analysis_destroy(analysis);
    return estimate;
}
