#include "cli/study_claims.h"

#include "base/memory.h"
#include "cli/report.h"
#include "model/integrate.h"
#include "model/ising/ising.h"
#include "model/walk_target.h"

#include <gsl/gsl_fit.h>
#include <math.h>

/* Values this many errors apart are taken to differ. */
static const double SIGNIFICANT = 4;

struct claim {
    int figure;
    enum experiment_name experiment;
    const char *says[PAIR];
    /* Describes one of the pair, and returns whether it bears out the claim. */
    bool (*test)(const struct experiment *experiment, struct text *found);
};

static struct text with_error(double value, double error)
{
    return text_of("%s +- %s", text_rounded(value, error).chars, text_rounded(error, error).chars);
}

static bool is_ok(const struct result *result)
{
    return result->verdict == VERDICT_OK;
}

static bool steps_matter(const struct experiment *experiment, struct text *found)
{
    double errors[3];
    for (size_t row = 0; row < COUNT_OF(errors); row++)
        errors[row] = experiment_result(experiment, row, 0, "x")->error;
    text_append(found, "errors %.1g, %.1g, %.1g", errors[0], errors[1], errors[2]);
    return 2 * errors[1] < fmin(errors[0], errors[2]);
}

static bool root_ten_is_quickest(const struct experiment *experiment, struct text *found)
{
    double least = INFINITY, best = NAN;
    for (size_t row = 0; row < experiment->rows; row++) {
        double total = 0;
        for (size_t column = 0; column < experiment->columns; column++)
            for (size_t goal = 0; goal < PASSAGE_GOALS; goal++)
                total +=
                    experiment->outcomes[row * experiment->columns + column].results[goal].value;
        if (total < least) {
            least = total;
            best = experiment_parameter(experiment, row, 0, WALK_DELTA);
        }
    }
    text_append(found, "quickest at %.3g", best);
    return fabs(best / sqrt(10) - 1) < 0.01;
}

static bool binning_levels_off(const struct experiment *experiment, struct text *found)
{
    const struct result *x = experiment_result(experiment, 0, 0, "x");
    text_append(found, "tau %s", with_error(x->tau, x->tau_error).chars);
    return is_ok(x);
}

/* The log of the delta at the bottom of a parabola through the three least values of log tau. */
static double log_best_delta(const struct experiment *experiment, size_t column)
{
    size_t best = 1;
    double least = INFINITY;
    for (size_t row = 1; row + 1 < experiment->rows; row++) {
        const struct result *x = experiment_result(experiment, row, column, "x");
        if (is_ok(x) && x->tau < least) {
            least = x->tau;
            best = row;
        }
    }
    double x[3], y[3];
    for (size_t i = 0; i < COUNT_OF(x); i++) {
        x[i] = log(experiment_parameter(experiment, best + i - 1, column, WALK_DELTA));
        y[i] = log(experiment_result(experiment, best + i - 1, column, "x")->tau);
    }
    return x[1] + (x[2] - x[1]) * (y[0] - y[2]) / (2 * (y[0] - 2 * y[1] + y[2]));
}

static bool best_step_goes_as_variance(const struct experiment *experiment, struct text *found)
{
    enum { MAX_SCALES = 8 };
    double deviations[MAX_SCALES], deltas[MAX_SCALES], intercept, power, unused[4];
    const size_t count = LESSER(experiment->columns, MAX_SCALES);
    for (size_t i = 0; i < count; i++) {
        deviations[i] = log(target_of(&experiment->outcomes[i].combination.settings).deviation);
        deltas[i] = log_best_delta(experiment, i);
    }
    gsl_fit_linear(deviations, 1, deltas, 1, count, &intercept, &power, &unused[0], &unused[1],
                   &unused[2], &unused[3]);
    text_append(found, "%.1f sd^%.2f", exp(intercept), power);
    return fabs(power - 2) < 0.25;
}

static bool f_has_erf(const struct experiment *experiment, struct text *found)
{
    const struct result *f = experiment_result(experiment, 0, 0, "f");
    const bool normal = target_of(&experiment->outcomes->combination.settings).shape == WALK_NORMAL;
    const double claimed = sqrt(M_E) * erf(M_SQRT1_2) / (normal ? 2 : 1);
    text_append(found, "%s", with_error(f->value, f->error).chars);
    return fabs(f->value - claimed) < SIGNIFICANT * f->error;
}

static bool hot_starts_make_peaks(const struct experiment *experiment, struct text *found)
{
    const double visible = 0.1; /* beside a true peak of about 2 */
    size_t peaks = 0;
    for (size_t i = 0; i < experiment->rows * experiment->columns; i++) {
        const struct result *c = outcome_find(&experiment->outcomes[i], "heat_capacity");
        peaks += c->value > c->exact + visible;
    }
    text_append(found, "in %zu of %zu hot starts", peaks, experiment->rows * experiment->columns);
    return peaks > 0;
}

/* Returns whether both can be trusted. */
static bool find_energies(const struct experiment *experiment, size_t row,
                          const struct result **metropolis, const struct result **heat_bath)
{
    *metropolis = experiment_result(experiment, row, ISING_METROPOLIS, "energy");
    *heat_bath = experiment_result(experiment, row, ISING_HEAT_BATH, "energy");
    return is_ok(*metropolis) && is_ok(*heat_bath);
}

static bool metropolis_is_quicker(const struct experiment *experiment, struct text *found)
{
    size_t quicker = 0, compared = 0;
    for (size_t row = 0; row < experiment->rows; row++) {
        const struct result *metropolis, *heat_bath;
        if (!find_energies(experiment, row, &metropolis, &heat_bath))
            continue;
        compared++;
        quicker += metropolis->tau < heat_bath->tau;
    }
    text_append(found, "at %zu of %zu values of T", quicker, compared);
    return 4 * quicker > 3 * compared;
}

/* Over all temperatures and algorithms, the result with the least upper bound on its tau. */
static const struct result *least_tau(const struct experiment *experiment, const char *observable)
{
    const struct result *least = experiment_result(experiment, experiment->rows - 1, 0, observable);
    for (size_t i = 0; i < experiment->rows * experiment->columns; i++) {
        const struct result *result = outcome_find(&experiment->outcomes[i], observable);
        if (is_ok(result) && result->tau + SIGNIFICANT * result->tau_error <
                                 least->tau + SIGNIFICANT * least->tau_error)
            least = result;
    }
    return least;
}

static bool energy_tau_is_below_one(const struct experiment *experiment, struct text *found)
{
    const struct result *energy = least_tau(experiment, "energy");
    text_append(found, "least %.2f; for m %.2f", energy->tau,
                least_tau(experiment, "magnetisation")->tau);
    return experiment_parameter(experiment, 0, 0, ISING_G) > 0 ||
           energy->tau + SIGNIFICANT * energy->tau_error < 1;
}

static bool heat_capacity_has_no_error(const struct experiment *experiment, struct text *found)
{
    const struct result *c = experiment_result(experiment, 0, 0, "heat_capacity");
    text_append(found, "%s, exact %.3f", with_error(c->value, c->error).chars, c->exact);
    return !is_ok(c);
}

static bool algorithms_agree(const struct experiment *experiment, struct text *found)
{
    double sum = 0, compared = 0;
    for (size_t row = 0; row < experiment->rows; row++) {
        const struct result *metropolis, *heat_bath;
        if (!find_energies(experiment, row, &metropolis, &heat_bath))
            continue;
        compared++;
        sum += pow(
            (metropolis->value - heat_bath->value) / hypot(metropolis->error, heat_bath->error), 2);
    }
    text_append(found, "chi^2 %.0f at %.0f values of T", sum, compared);
    return sum < compared + SIGNIFICANT * sqrt(2 * compared);
}

/* The geometric mean over the functions. */
static double typical_gain(const struct experiment *experiment, enum integrate_method method)
{
    double sum = 0;
    for (size_t row = 0; row < experiment->rows; row++)
        sum += log(experiment_gain(experiment, row, method));
    return exp(sum / (double)experiment->rows);
}

/* Errors within a factor of 2 count as alike. */
static bool antithetic_fades(const struct experiment *experiment, struct text *found)
{
    const double antithetic = typical_gain(experiment, INTEGRATE_ANTITHETIC);
    const double control = typical_gain(experiment, INTEGRATE_CONTROL);
    text_append(found, "variance /%s, /%s", text_rounded(antithetic, antithetic).chars,
                text_rounded(control, control).chars);
    const int dim = experiment->outcomes->combination.settings.values[INTEGRATE_DIM].integer;
    return fabs(log2(dim == 1 ? antithetic / control : antithetic)) < 2;
}

static const struct claim claims[] = {
    {1,
     EXPERIMENT_HISTOGRAMS,
     {"delta = 0.01, 3.16, 316: the", "second samples x far the best"},
     steps_matter},
    {2,
     EXPERIMENT_PASSAGES,
     {"delta = 3.16 thermalises soonest", "when Var(X) = 1"},
     root_ten_is_quickest},
    {3,
     EXPERIMENT_BINNING,
     {"the binned error levels off", "and so gives tau"},
     binning_levels_off},
    {4,
     EXPERIMENT_STEPS,
     {"tau is least at delta =", "sqrt(10) Var(X) = 3.2 sd^2"},
     best_step_goes_as_variance},
    {4, EXPERIMENT_BINNING, {"f1 = 0.5628 and f2 = 1.1256,", "by formulae with erf"}, f_has_erf},
    {5,
     EXPERIMENT_QUENCHES,
     {"c has false peaks at low T", "if the lattice is not thermal"},
     hot_starts_make_peaks},
    {6,
     EXPERIMENT_ISING,
     {"the energy's tau is lower for", "Metropolis than for heat bath"},
     metropolis_is_quicker},
    {6, EXPERIMENT_ISING, {"the energy's tau falls below 1", "at g = -1"}, energy_tau_is_below_one},
    {7, EXPERIMENT_CRITICAL, {"binning gives no error for c", "at Tc"}, heat_capacity_has_no_error},
    {8, EXPERIMENT_ISING, {"Metropolis and heat bath give", "the same energies"}, algorithms_agree},
    {9,
     EXPERIMENT_INTEGRALS,
     {"antithetic and control are alike", "in 1-D; in 10-D the first fails"},
     antithetic_fades},
};

static const char *side_name(const struct experiment *experiment, size_t side)
{
    if (experiment->grid.model == &ising_model)
        return side ? "g=-1" : "g=+1";
    if (experiment->grid.model == &integrate_model)
        return side ? "10-D" : "1-D";
    return side ? "exp" : "normal";
}

static void report_claim(struct report *report, const struct claim *claim,
                         const struct study *study)
{
    struct text found[PAIR];
    bool holds = true;
    for (size_t side = 0; side < PAIR; side++) {
        const struct experiment *experiment = &study->experiments[claim->experiment][side];
        found[side] = text_of("%s: ", side_name(experiment, side));
        holds &= claim->test(experiment, &found[side]);
    }
    for (size_t line = 0; line < PAIR; line++) {
        report_literal(report, line ? "" : text_of("%d", claim->figure).chars);
        report_literal(report, claim->says[line]);
        report_literal(report, found[line].chars);
        report_literal(report, line ? "" : holds ? "yes" : "no");
    }
}

bool study_print_claims(const struct study *study, struct error *error)
{
    static const char *const columns[] = {"fig", "the study says", "this run measured", "holds"};
    struct report *report = report_create(stdout, FORMAT_TABLE);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        report_column(report, columns[i], ALIGN_LEFT, 0);
    for (size_t i = 0; i < COUNT_OF(claims); i++)
        report_claim(report, &claims[i], study);
    const bool printed = report_flush(report, error);
    report_destroy(report);
    return printed;
}
