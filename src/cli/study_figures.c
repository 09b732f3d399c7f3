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
static const char *const algorithms[] = {
    [ISING_METROPOLIS] = "Metropolis", [ISING_HEAT_BATH] = "heat bath"};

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

/* The curve of one column in a scan's panel, where they follow the exact ones. */
static struct curve *measured_curve(struct plot *plot, const struct experiment *experiment,
                                    size_t column)
{
    return &plot->curves[plot->curve_count - experiment->columns + column];
}

static struct plot ising_panel(const struct study *study, size_t side, const char *observable,
                               bool tau)
{
    const struct experiment *experiment = &study->experiments[EXPERIMENT_ISING][side];
    struct plot plot = scan_panel(experiment, couplings[side], observable, tau);
    for (size_t column = 0; column < COUNT_OF(algorithms); column++)
        measured_curve(&plot, experiment, column)->label = text_of("%s", algorithms[column]);
    return plot;
}

static struct plot binning_panel(struct chain *chain, size_t observable, const char *title)
{
    struct estimate estimate;
    chain_estimate(chain, observable, &estimate);
    const char *label = observable_label(&chain->observables[observable]);
    const struct text heading =
        text_of("%s: τ = %s", title, text_rounded(estimate.tau, 10 * estimate.tau_error).chars);
    struct plot plot = plot_create(heading.chars, "bin size", text_of("error of %s", label).chars);
    struct text result = text_of("%s ± %s", text_rounded(estimate.value, estimate.error).chars,
                                 text_rounded(estimate.error, estimate.error).chars);
    if (estimate.verdict != VERDICT_OK)
        text_append(&result, " (%s)", verdict_name(estimate.verdict));
    text_append(&result, "; exact %s",
                estimate.exact == 0 ? "0" : text_rounded(estimate.exact, estimate.error).chars);
    chart_binning(&plot, &estimate, COLOUR_FIRST, result.chars);
    return plot;
}

static struct plot histograms(const struct study *study, size_t row, size_t side)
{
    enum { BARS = 100, DENSITY_GAPS = 200 };
    const struct experiment *experiment = &study->experiments[EXPERIMENT_HISTOGRAMS][side];
    const struct detail *detail = &experiment->details[row];
    const struct settings *settings = &detail->chain->settings;
    const struct text title = text_of(
        "%s, δ = %.3g: %.1f%% accepted", unit_targets[side], settings->values[WALK_DELTA].real,
        100 * experiment_result(experiment, row, 0, "acceptance")->value);
    struct plot plot = plot_create(title.chars, "x", "probability density");
    const struct interval bulk = walk_bulk(settings);
    plot.x.low = bulk.low;
    plot.x.high = bulk.high;
    const struct text label =
        text_of("%s steps", text_brief_count((double)experiment->steps).chars);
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
    const struct text title =
        text_of("%s: %s walkers a point", unit_targets[side], text_count(experiment->steps).chars);
    struct plot plot = plot_create(title.chars, "start", labels[goal]);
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
    struct plot plot = scan_panel(experiment, titles[row][side], row ? "f" : "x", true);
    const size_t scale = side ? WALK_LAMBDA : WALK_SIGMA;
    for (size_t column = 0; column < experiment->columns; column++)
        measured_curve(&plot, experiment, column)->label =
            text_of("%s = %.3g", walk_model.parameters[scale].label,
                    experiment_parameter(experiment, 0, column, scale));
    return plot;
}

static struct point heat_capacity(const struct experiment *experiment, size_t row, size_t column)
{
    return point_of(experiment_parameter(experiment, row, column, ISING_TEMP),
                    experiment_result(experiment, row, column, "heat_capacity"));
}

/* The exact curve and the cold starts, over the temperatures of `range`. */
static struct plot true_heat_capacity(const struct study *study, size_t side,
                                      enum experiment_name range, const char *title)
{
    const struct experiment *hot = &study->experiments[range][side];
    struct plot plot =
        scan_panel(hot, text_of("%s: %s", couplings[side], title).chars, "heat_capacity", false);
    for (size_t column = 0; column < hot->columns; column++)
        free(plot.curves[--plot.curve_count].points);
    struct curve *cold = plot_add_curve(&plot, CURVE_POINTS, COLOUR_FIRST, "cold start");
    for (size_t row = 0; row < hot->rows; row++)
        curve_add(cold,
                  heat_capacity(&study->experiments[EXPERIMENT_ISING][side], row, ISING_HEAT_BATH));
    return plot;
}

static struct plot highest_hot_starts(const struct study *study, size_t side)
{
    const struct experiment *hot = &study->experiments[EXPERIMENT_HOT][side];
    const struct experiment *quenches = &study->experiments[EXPERIMENT_QUENCHES][side];
    struct plot plot =
        true_heat_capacity(study, side, EXPERIMENT_HOT, "the highest hot start at each T");
    plot.y.high = 4; /* a false peak can dwarf the true one */
    struct curve *curve = plot_add_curve(&plot, CURVE_JOINED, COLOUR_SECOND, "hot start");
    for (size_t row = 0; row < hot->rows; row++) {
        struct point highest = heat_capacity(hot, row, 0);
        for (size_t column = 0; row < quenches->rows && column < quenches->columns; column++)
            if (heat_capacity(quenches, row, column).y > highest.y)
                highest = heat_capacity(quenches, row, column);
        curve_add(curve, highest);
    }
    return plot;
}

static struct plot all_quenches(const struct study *study, size_t side)
{
    const struct experiment *quenches = &study->experiments[EXPERIMENT_QUENCHES][side];
    const struct text title = text_of("all %zu hot starts at each low T", quenches->columns);
    struct plot plot = true_heat_capacity(study, side, EXPERIMENT_QUENCHES, title.chars);
    struct curve *curve = plot_add_curve(&plot, CURVE_POINTS, COLOUR_SECOND, "hot start");
    for (size_t row = 0; row < quenches->rows; row++)
        for (size_t column = 0; column < quenches->columns; column++)
            curve_add(curve, heat_capacity(quenches, row, column));
    return plot;
}

static struct plot false_peaks(const struct study *study, size_t row, size_t side)
{
    return row ? all_quenches(study, side) : highest_hot_starts(study, side);
}

static struct plot ising_tau(const struct study *study, size_t row, size_t side)
{
    struct plot plot = ising_panel(study, side, row ? "magnetisation" : "energy", true);
    plot_add_rule(&plot, (struct rule){.at = 1, .colour = COLOUR_FAINT});
    return plot;
}

static struct plot critical_binning(const struct study *study, size_t row, size_t side)
{
    static const size_t observables[] = {ISING_HEAT_CAPACITY, ISING_ENERGY, ISING_MAGNETISATION};
    return binning_panel(study->experiments[EXPERIMENT_CRITICAL][side].details->chain,
                         observables[row], couplings[side]);
}

static struct plot true_errors(const struct experiment *experiment, const char *title)
{
    static const char *const observables[] = {"energy", "magnetisation"};
    struct plot plot = plot_create(title, "T", "true error");
    plot.y.logarithmic = true;
    for (size_t i = 0; i < COUNT_OF(observables); i++)
        for (size_t column = 0; column < COUNT_OF(algorithms); column++) {
            const struct text label = text_of("%s, %s", observables[i], algorithms[column]);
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
    static const char *const observables[] = {[ISING_ENERGY] = "energy",
                                              [ISING_MAGNETISATION] = "magnetisation",
                                              [ISING_ORDER_PARAMETER] = "order",
                                              [ISING_HEAT_CAPACITY] = "heat_capacity"};
    if (row == COUNT_OF(observables))
        return true_errors(&study->experiments[EXPERIMENT_ISING][side], couplings[side]);
    struct plot plot = ising_panel(study, side, observables[row], false);
    if (row == ISING_MAGNETISATION) {
        plot.y.low = -1.1;
        plot.y.high = 1.1;
    }
    return plot;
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
    {"figure-8-observables",
     "Figure 8. The 32×32 Ising model, per site; the two algorithms' points overlap", 5,
     ising_observables},
    {"figure-9-integrals", "Figure 9. Variance reduction; bands are one error wide each way", 3,
     integrals},
};
