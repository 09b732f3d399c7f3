/* S. M. Ross, Simulation, 5th edition (2013), chapter 9. */
#include "model/integrate.h"

#include "base/memory.h"
#include "stats/rng.h"

#include <gsl/gsl_sf_zeta.h>
#include <math.h>
#include <stdlib.h>

/* With a control variate the integral is derived from these two. */
enum { MEASURED_F = INTEGRATE_INTEGRAL + 1, MEASURED_CONTROL };

struct evaluation {
    double f, y;
};

struct integrator {
    enum integrate_function function;
    enum integrate_method method;
    int dim;
    struct rng rng;
    struct evaluation partner; /* the second of a pair */
    bool partner_waits;
};

static const struct parameter parameters[] = {
    [INTEGRATE_FUNCTION] =
        {
            .name = "function",
            .label = "function",
            .help = "the integrand: exp y, 1/(1 + y) or sin y",
            .kind = PARAMETER_CHOICE,
            .choices = (const char *const[]){"exp", "inverse", "sin", NULL},
            .restarts = true,
        },
    [INTEGRATE_DIM] =
        {
            .name = "dim",
            .label = "dim",
            .help = "the number of uniform factors in y",
            .kind = PARAMETER_INTEGER,
            .initial.integer = 1,
            .limits = {1, 25}, /* beyond that, an error can be smaller than the rounding */
            .slider = {1, 20},
            .slider_step = 1,
            .restarts = true,
        },
    [INTEGRATE_METHOD] =
        {
            .name = "method",
            .technique = true,
            .label = "method",
            .help = "how to reduce the variance",
            .kind = PARAMETER_CHOICE,
            .choices = (const char *const[]){"plain", "antithetic", "control", "both", NULL},
            .restarts = true,
        },
};

static bool is_paired(enum integrate_method method)
{
    return method == INTEGRATE_ANTITHETIC || method == INTEGRATE_BOTH;
}

static bool is_controlled(enum integrate_method method)
{
    return method == INTEGRATE_CONTROL || method == INTEGRATE_BOTH;
}

static size_t observables(const struct settings *settings, struct observable *list)
{
    list[INTEGRATE_INTEGRAL] = (struct observable){.name = "integral"};
    if (!is_controlled(settings->values[INTEGRATE_METHOD].integer))
        return 1;
    list[INTEGRATE_INTEGRAL].quantity = (struct quantity){
        .statistic = STATISTIC_CONTROLLED, .source = MEASURED_F, .control = MEASURED_CONTROL};
    list[MEASURED_F] = (struct observable){.name = "f", .hidden = true};
    list[MEASURED_CONTROL] = (struct observable){.name = "control", .hidden = true};
    return MEASURED_CONTROL + 1;
}

/* Term by term from the power series of f, since the mean of y^k is (k + 1)^-dim. */
static void exact(const struct settings *settings, double *values)
{
    enum { TERMS = 20 };
    static const int derivatives_of_sin[] = {0, 1, 0, -1};
    const enum integrate_function function = settings->values[INTEGRATE_FUNCTION].integer;
    const int dim = settings->values[INTEGRATE_DIM].integer;
    if (function == INTEGRATE_INVERSE) {
        values[INTEGRATE_INTEGRAL] = gsl_sf_eta_int(dim);
        return;
    }
    double sum = 0;
    for (int k = TERMS; k >= 0; k--) {
        const int derivative = function == INTEGRATE_SIN ? derivatives_of_sin[k % 4] : 1;
        sum = derivative * pow(k + 1, -dim) + sum / (k + 1);
    }
    values[INTEGRATE_INTEGRAL] = sum;
}

static const char *step_name(const struct settings *settings)
{
    (void)settings;
    return "evaluation";
}

static double step_nanoseconds(const struct settings *settings)
{
    return 12 + 1.5 * settings->values[INTEGRATE_DIM].integer;
}

static double step_moves(const struct settings *settings)
{
    (void)settings;
    return 1;
}

static void *create(const struct settings *settings, uint64_t key, struct error *error)
{
    (void)error;
    struct integrator *integrator = allocate(1, sizeof *integrator);
    *integrator = (struct integrator){
        .function = settings->values[INTEGRATE_FUNCTION].integer,
        .method = settings->values[INTEGRATE_METHOD].integer,
        .dim = settings->values[INTEGRATE_DIM].integer,
        .rng = rng_seeded(key),
    };
    return integrator;
}

static struct evaluation evaluate(enum integrate_function function, double y)
{
    if (function == INTEGRATE_INVERSE)
        return (struct evaluation){1 / (1 + y), y};
    return (struct evaluation){function == INTEGRATE_EXP ? exp(y) : sin(y), y};
}

static struct evaluation next_evaluation(struct integrator *integrator)
{
    if (integrator->partner_waits) {
        integrator->partner_waits = false;
        return integrator->partner;
    }
    double y = 1, mirrored_y = 1;
    for (int i = 0; i < integrator->dim; i++) {
        const double u = rng_uniform(&integrator->rng);
        y *= u;
        mirrored_y *= 1 - u;
    }
    const struct evaluation first = evaluate(integrator->function, y);
    if (!is_paired(integrator->method))
        return first;
    const struct evaluation second = evaluate(integrator->function, mirrored_y);
    integrator->partner_waits = true;
    integrator->partner = second;
    if (!is_controlled(integrator->method))
        return first;
    /* The best coefficient for pairs is that of their means, so both steps record those. */
    integrator->partner = (struct evaluation){(first.f + second.f) / 2, (first.y + second.y) / 2};
    return integrator->partner;
}

static bool advance(void *state, struct batch *batch, struct error *error)
{
    (void)error;
    struct integrator *integrator = state;
    const double mean_y = ldexp(1, -integrator->dim);
    for (; batch->count < batch->wanted && batch->moves > 0; batch->count++, batch->moves--) {
        const struct evaluation evaluation = next_evaluation(integrator);
        if (is_controlled(integrator->method)) {
            batch->series[MEASURED_F][batch->count] = evaluation.f;
            batch->series[MEASURED_CONTROL][batch->count] = evaluation.y - mean_y;
        } else {
            batch->series[INTEGRATE_INTEGRAL][batch->count] = evaluation.f;
        }
    }
    return true;
}

const struct model integrate_model = {
    .name = "integrate",
    .summary = "an integral by Monte Carlo, with and without variance reduction",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .independent = true,
    .observables = observables,
    .exact = exact,
    .step_name = step_name,
    .step_nanoseconds = step_nanoseconds,
    .step_moves = step_moves,
    .create = create,
    .destroy = free,
    .advance = advance,
};
