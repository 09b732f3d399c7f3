#include "cli/study_figures.h"

#include "base/memory.h"
#include "model/integrate.h"
#include "model/ising/ising.h"
#include "model/walk.h"
#include "plot/charts.h"

#include <math.h>
#include <stdlib.h>

static const char *const unit_targets[PAIR] = {"normal, σ = 1", "exponential, λ = 1"};
static const char *const couplings[PAIR] = {"g = 1", "g = −1"};

static struct point point_of(double x, const struct result *result)
{
    return (struct point){x, result->value, result->error, result->verdict != VERDICT_OK};
}

/* The experiment's own scan, with its exact curves. */
static struct plot scan_panel(const struct experiment *experiment, const char *title,
                              const char *observable, bool tau)
{
    struct scan_chart *chart = scan_chart_create(&experiment->grid);
    struct plot plot = scan_chart_plot(chart, experiment->outcomes, observable, tau, INFINITY);
    scan_chart_destroy(chart);
    plot.title = text_of("%s", title);
    return plot;
}

static struct plot binning_panel(struct chain *chain, size_t observable, const char *title)
{
    struct estimate estimate;
    chain_estimate(chain, observable, &estimate);
    const char *label = observable_label(&chain->observables[observable]);
    struct plot plot = plot_create(title, "bin size", text_of("error of %s", label).chars);
    const struct text result =
        text_of("%s ± %s, τ = %s", text_rounded(estimate.value, estimate.error).chars,
                text_rounded(estimate.error, estimate.error).chars,
                text_rounded(estimate.tau, estimate.tau_error).chars);
    chart_binning(&plot, &estimate, COLOUR_FIRST, result.chars);
    return plot;
}

static struct plot histograms(const struct study *study, size_t row, size_t side)
{
    enum { BARS = 100, DENSITY_GAPS = 200 };
    const struct experiment *experiment = &study->experiments[EXPERIMENT_HISTOGRAMS][side];
    const struct detail *detail = &experiment->details[row];
    const struct settings *settings = &detail->chain->settings;
    const struct text title =
        text_of("%s, δ = %.3g", unit_targets[side], settings->values[WALK_DELTA].real);
    struct plot plot = plot_create(title.chars, "x", "probability density");
    const struct interval bulk = walk_bulk(settings);
    plot.x.low = bulk.low;
    plot.x.high = bulk.high;
    const struct text label =
        text_of("%s steps, %.2g%% accepted", text_count(experiment->steps).chars,
                100 * experiment_result(experiment, row, 0, "acceptance")->value);
    chart_histogram(&plot, detail->histogram, bulk, BARS, CURVE_BARS, COLOUR_FIRST, label.chars);
    struct curve *density = plot_add_curve(&plot, CURVE_DASHED, COLOUR_EXACT, "exact");
    for (int i = 0; i <= DENSITY_GAPS; i++) {
        const double x = bulk.low + (bulk.high - bulk.low) * i / DENSITY_GAPS;
        curve_add(density, (struct point){.x = x, .y = walk_density(settings, x)});
    }
    return plot;
}

static struct plot passage_times(const struct study *study, size_t goal, size_t side)
{
    static const char *const labels[PASSAGE_GOALS] = {
        "steps to cross the mean", "steps to within 1 s.d.", "steps to within 2 s.d.",
        "steps to within 3 s.d."};
    const struct experiment *experiment = &study->experiments[EXPERIMENT_PASSAGES][side];
    struct plot plot = plot_create(unit_targets[side], "start", labels[goal]);
    plot.y.logarithmic = true;
    for (size_t row = 0; row < experiment->rows; row++) {
        const double delta = experiment_parameter(experiment, row, 0, WALK_DELTA);
        struct curve *curve = plot_add_curve(&plot, CURVE_JOINED, curve_colour(row),
                                             text_of("δ = %.3g", delta).chars);
        for (size_t column = 0; column < experiment->columns; column++) {
            const struct outcome *outcome =
                &experiment->outcomes[row * experiment->columns + column];
            if (outcome->results[goal].value > 0)
                curve_add(curve, point_of(experiment_parameter(experiment, row, column, WALK_START),
                                          &outcome->results[goal]));
        }
    }
    return plot;
}

static struct plot walker_binning(const struct study *study, size_t row, size_t side)
{
    struct chain *chain = study->experiments[EXPERIMENT_BINNING][side].details->chain;
    const struct text title =
        text_of("%s, δ = %g", unit_targets[side], chain->settings.values[WALK_DELTA].real);
    return binning_panel(chain, row ? WALK_F : WALK_X, title.chars);
}

static struct plot walker_tau(const struct study *study, size_t row, size_t side)
{
    static const char *const titles[][PAIR] = {
        {"normal: the mean", "exponential: the mean"},
        {"normal: the integral f₁", "exponential: the integral f₂"}};
    const struct experiment *experiment = &study->experiments[EXPERIMENT_STEPS][side];
    return scan_panel(experiment, titles[row][side], row ? "f" : "x", true);
}

static void add_heat_capacities(struct curve *curve, const struct experiment *experiment,
                                size_t rows, size_t column)
{
    for (size_t row = 0; row < rows; row++)
        curve_add(curve, point_of(experiment_parameter(experiment, row, column, ISING_TEMP),
                                  experiment_result(experiment, row, column, "heat_capacity")));
}

/* The first row is the whole range, and the second the low temperatures with more hot starts. */
static struct plot false_peaks(const struct study *study, size_t row, size_t side)
{
    const struct experiment *hot =
        &study->experiments[row ? EXPERIMENT_QUENCHES : EXPERIMENT_HOT][side];
    const struct text title = text_of("%s: %zu hot start%s at each T", couplings[side],
                                      hot->columns, hot->columns > 1 ? "s" : "");
    struct plot plot = scan_panel(hot, title.chars, "heat_capacity", false);
    for (; plot.curves[plot.curve_count - 1].style != CURVE_DASHED; plot.curve_count--)
        free(plot.curves[plot.curve_count - 1].points);
    struct curve *curve =
        plot_add_curve(&plot, row ? CURVE_POINTS : CURVE_JOINED, COLOUR_SECOND, "hot start");
    for (size_t column = 0; column < hot->columns; column++)
        add_heat_capacities(curve, hot, hot->rows, column);
    add_heat_capacities(plot_add_curve(&plot, CURVE_POINTS, COLOUR_FIRST, "cold start"),
                        &study->experiments[EXPERIMENT_ISING][side], hot->rows, ISING_HEAT_BATH);
    return plot;
}

static struct plot ising_tau(const struct study *study, size_t row, size_t side)
{
    struct plot plot = scan_panel(&study->experiments[EXPERIMENT_ISING][side], couplings[side],
                                  row ? "magnetisation" : "energy", true);
    plot_add_rule(&plot, (struct rule){.at = 1, .label = "independent", .colour = COLOUR_FAINT});
    return plot;
}

static struct plot critical_binning(const struct study *study, size_t row, size_t side)
{
    static const size_t observables[] = {ISING_ENERGY, ISING_MAGNETISATION, ISING_HEAT_CAPACITY};
    return binning_panel(study->experiments[EXPERIMENT_CRITICAL][side].details->chain,
                         observables[row], couplings[side]);
}

static struct plot true_errors(const struct experiment *experiment, const char *title)
{
    static const char *const observables[] = {"energy", "magnetisation"};
    struct plot plot = plot_create(title, "T", "true error");
    plot.y.logarithmic = true;
    for (size_t i = 0; i < COUNT_OF(observables); i++)
        for (size_t column = 0; column < experiment->columns; column++) {
            const struct settings *settings = &experiment->outcomes[column].combination.settings;
            const struct text label =
                text_of("%s, %s", observables[i], settings_format(settings, ISING_ALGORITHM).chars);
            struct curve *curve =
                plot_add_curve(&plot, CURVE_JOINED, curve_colour(plot.curve_count), label.chars);
            for (size_t row = 0; row < experiment->rows; row++) {
                const struct result *result =
                    experiment_result(experiment, row, column, observables[i]);
                if (result->error > 0)
                    curve_add(curve, (struct point){.x = experiment_parameter(experiment, row,
                                                                              column, ISING_TEMP),
                                                    .y = result->error,
                                                    .doubtful = result->verdict != VERDICT_OK});
            }
        }
    return plot;
}

static struct plot ising_observables(const struct study *study, size_t row, size_t side)
{
    static const char *const observables[] = {"energy", "magnetisation", "order", "heat_capacity"};
    const struct experiment *experiment = &study->experiments[EXPERIMENT_ISING][side];
    if (row == COUNT_OF(observables))
        return true_errors(experiment, couplings[side]);
    return scan_panel(experiment, couplings[side], observables[row], false);
}

static struct plot integrals(const struct study *study, size_t row, size_t side)
{
    static const char *const formulae[] = {
        [INTEGRATE_EXP] = "exp y", [INTEGRATE_INVERSE] = "1/(1 + y)", [INTEGRATE_SIN] = "sin y"};
    const struct experiment *experiment = &study->experiments[EXPERIMENT_INTEGRALS][side];
    const struct detail *details = &experiment->details[row * experiment->columns];
    const union value *values = details->chain->settings.values;
    const struct text title =
        text_of("%s in %d dimension%s", formulae[values[INTEGRATE_FUNCTION].integer],
                values[INTEGRATE_DIM].integer, side ? "s" : "");
    struct plot plot = plot_create(title.chars, "evaluations", "integral");
    plot.x.logarithmic = true;
    for (size_t method = 0; method < experiment->columns; method++) {
        struct text label = settings_format(&details[method].chain->settings, INTEGRATE_METHOD);
        const double gain = experiment_gain(experiment, row, method);
        if (method != INTEGRATE_PLAIN)
            text_append(&label, ": variance ÷ %s", text_rounded(gain, gain).chars);
        struct curve *curve = plot_add_curve(&plot, CURVE_BAND, curve_colour(method), label.chars);
        for (size_t i = 0; i < details[method].history.count; i++)
            curve_add(curve, details[method].history.points[i]);
    }
    plot_add_rule(&plot,
                  (struct rule){.at = experiment_result(experiment, row, 0, "integral")->exact,
                                .label = "exact",
                                .colour = COLOUR_EXACT});
    return plot;
}

const struct study_figure study_figures[STUDY_FIGURES] = {
    {"figure-1-histograms", "Figure 1. Metropolis samples with short, good and long steps", 3,
     histograms},
    {"figure-2-passage", "Figure 2. The time to come in from a distant start", PASSAGE_GOALS,
     passage_times},
    {"figure-3-binning", "Figure 3. The binning method", 2, walker_binning},
    {"figure-4-walker-tau", "Figure 4. Autocorrelation time against step size", 2, walker_tau},
    {"figure-5-false-peaks", "Figure 5. False peaks from hot starts: 32×32, heat bath", 2,
     false_peaks},
    {"figure-6-ising-tau", "Figure 6. Autocorrelation times of the 32×32 Ising model", 2,
     ising_tau},
    {"figure-7-critical-binning",
     "Figure 7. Binning at Tc: 32×32, Metropolis, the heat capacity by jackknife", 3,
     critical_binning},
    {"figure-8-observables", "Figure 8. The 32×32 Ising model, per site", 5, ising_observables},
    {"figure-9-integrals", "Figure 9. Variance reduction; bands are one error wide each way", 3,
     integrals},
};
