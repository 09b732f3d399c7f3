#include "plot/charts.h"

#include "base/clock.h"
#include "base/memory.h"
#include "plot/charts/theory.h"

#include <math.h>
#include <stdlib.h>

struct scan_chart {
    struct family family;
    bool logarithmic;
    struct theory *theory; /* or NULL */
};

/* A wide range of a logarithmic parameter, or any list that goes up by a steady factor. */
static bool suits_logarithms(const struct parameter *parameter, const double *places, size_t count)
{
    if (parameter->kind == PARAMETER_CHOICE || places[0] <= 0 || places[count - 1] < 4 * places[0])
        return false;
    if (parameter->logarithmic && places[count - 1] > 20 * places[0])
        return true;
    for (size_t i = 2; i < count; i++)
        if (fabs(places[i] / places[i - 1] * places[0] / places[1] - 1) > 0.1)
            return false;
    return count > 2;
}

struct scan_chart *scan_chart_create(const struct grid *grid)
{
    struct scan_chart *chart = allocate(1, sizeof *chart);
    const struct family *family = &chart->family;
    chart->family = family_of(grid_copy(grid), grid_axis(grid));
    if (family->axis != NO_PARAMETER) {
        double *places = family_places(family);
        chart->logarithmic = suits_logarithms(family_parameter(family), places, family->length);
        free(places);
    }
    chart->theory = theory_create(family, chart->logarithmic);
    return chart;
}

void scan_chart_destroy(struct scan_chart *chart)
{
    if (!chart)
        return;
    grid_free(&chart->family.grid);
    theory_destroy(chart->theory);
    free(chart);
}

static void add_results(struct curve *curve, const struct family *family, size_t index,
                        const struct outcome *outcomes, const char *observable, bool tau)
{
    for (size_t place = 0; place < family->length; place++) {
        const struct outcome *outcome = &outcomes[family_index(family, index, place)];
        const struct result *result = outcome_find(outcome, observable);
        if (!result || !isfinite(tau ? result->tau : result->value))
            continue;
        const double x = family->axis == NO_PARAMETER
                             ? (double)place + 1
                             : family_x(family, &outcome->combination.settings);
        curve_add(curve,
                  (struct point){.x = x,
                                 .y = tau ? outcome->work * result->tau : result->value,
                                 .error = tau ? outcome->work * result->tau_error : result->error,
                                 .doubtful = result->verdict != VERDICT_OK});
    }
    curve_sort(curve);
}

/* Not every combination need have the observable: only a cluster algorithm has a cluster size. */
static struct text label_of(const struct family *family, const char *name)
{
    const size_t ends[] = {0, grid_count(&family->grid) - 1};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const struct settings settings = grid_combination(&family->grid, ends[i]).settings;
        struct observable list[MAX_OBSERVABLES];
        const int found = observable_find(list, settings.model->observables(&settings, list), name);
        if (found != NO_OBSERVABLE)
            return text_of("%s", observable_label(&list[found]));
    }
    return text_of("%s", name);
}

static bool any_partial_steps(const struct family *family, const struct outcome *outcomes)
{
    for (size_t i = 0, count = grid_count(&family->grid); i < count; i++)
        if (outcomes[i].result_count > 0 && outcomes[i].work < 1)
            return true;
    return false;
}

static struct plot create_plot(const struct scan_chart *chart, const struct outcome *outcomes,
                               const char *observable, bool tau)
{
    const struct family *family = &chart->family;
    const struct text y =
        text_of("%s%s%s", tau ? "τ of " : "", label_of(family, observable).chars,
                tau && any_partial_steps(family, outcomes) ? " in sweeps' work" : "");
    const char *x = family->axis == NO_PARAMETER ? "run" : family_parameter(family)->label;
    struct plot plot = plot_create(text_of("%s against %s", y.chars, x).chars, x, y.chars);
    plot.x.logarithmic = chart->logarithmic;
    plot.y.logarithmic = tau;
    if (family->axis != NO_PARAMETER)
        plot.x.names = family_parameter(family)->choices;
    return plot;
}

struct plot scan_chart_plot(struct scan_chart *chart, const struct outcome *outcomes,
                            const char *observable, bool tau, double seconds)
{
    const struct family *family = &chart->family;
    struct plot plot = create_plot(chart, outcomes, observable, tau);
    bool joined = family->axis != NO_PARAMETER && !plot.x.names;
    if (chart->theory)
        theory_add_landmarks(chart->theory, &plot);
    if (chart->theory && !tau) {
        theory_refine(chart->theory, clock_now() + seconds);
        joined &= !theory_add_curves(chart->theory, observable, &plot);
    }
    const struct result *first = outcome_find(&outcomes[0], observable);
    if (family->axis == NO_PARAMETER && first && !tau)
        plot_add_rule(&plot,
                      (struct rule){.at = first->exact, .label = "exact", .colour = COLOUR_EXACT});

    for (size_t i = 0; i < family->curve_count; i++) {
        struct curve *curve = plot_add_curve(&plot, joined ? CURVE_JOINED : CURVE_POINTS,
                                             curve_colour(i), family_label(family, i).chars);
        add_results(curve, family, i, outcomes, observable, tau);
        if (curve->count == 0 && grid_repeats(&family->grid, family_index(family, i, 0)))
            curve->label.chars[0] = '\0';
    }
    return plot;
}
