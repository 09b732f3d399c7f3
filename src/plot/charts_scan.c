#include "plot/charts.h"

#include "base/clock.h"
#include "base/memory.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EVEN_GAPS = 128,      /* between the evenly spaced points of an exact curve */
    MAX_OWN_PLACES = 128, /* the scan's own values that are added to those */
    MAX_THEORIES = 24     /* more exact curves than this would hide the data */
};

enum theory { THEORY_EXACT, THEORY_GUIDE, THEORY_COUNT };

/* What theory says at one place on one curve. */
struct sample {
    bool known;
    double values[THEORY_COUNT][MAX_OBSERVABLES];
};

struct scan_chart {
    struct grid grid;
    int axis;      /* NO_PARAMETER if only the seed varies */
    size_t stride; /* between the combinations that are neighbours on a curve */
    size_t length, curve_count;
    struct interval range;
    bool logarithmic;

    struct grid fine; /* with the places of the exact curves on its axis, and one seed */
    size_t fine_stride, fine_length, theory_count;
    struct sample *samples; /* one for each of its combinations */
};

static const struct parameter *axis_parameter(const struct scan_chart *chart)
{
    return &chart->grid.model->parameters[chart->axis];
}

/* The last parameter varies fastest, and the seed faster still. */
static size_t stride_of(const struct grid *grid, size_t parameter)
{
    size_t stride = grid->seed_count;
    for (size_t i = parameter + 1; i < grid->model->parameter_count; i++)
        stride *= GREATER(grid->lists[i].count, 1);
    return stride;
}

static size_t index_of(size_t curve, size_t place, size_t stride, size_t length)
{
    return (curve / stride * length + place) * stride + curve % stride;
}

static size_t scan_index(const struct scan_chart *chart, size_t curve, size_t place)
{
    return index_of(curve, place, chart->stride, chart->length);
}

static size_t fine_index(const struct scan_chart *chart, size_t theory, size_t place)
{
    return index_of(theory, place, chart->fine_stride, chart->fine_length);
}

static double x_of(const struct scan_chart *chart, const struct settings *settings)
{
    return parameter_to_number(axis_parameter(chart), settings->values[chart->axis]);
}

/* The first curve's values on the axis, in order. The caller frees. */
static double *own_places(const struct scan_chart *chart)
{
    double *places = allocate(chart->length, sizeof *places);
    for (size_t i = 0; i < chart->length; i++) {
        const struct combination combination =
            grid_combination(&chart->grid, scan_index(chart, 0, i));
        places[i] = x_of(chart, &combination.settings);
    }
    gsl_sort(places, 1, chart->length);
    return places;
}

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

static double landmark_of(const struct scan_chart *chart, size_t curve)
{
    const struct combination combination =
        grid_combination(&chart->grid, scan_index(chart, curve, 0));
    const double at = settings_landmark(&combination.settings, chart->axis);
    return at >= chart->range.low && at <= chart->range.high ? at : NAN;
}

static double even_place(const struct scan_chart *chart, size_t gap)
{
    const double low = chart->range.low, high = chart->range.high, share = (double)gap / EVEN_GAPS;
    const double place = chart->logarithmic ? exp(log(low) + share * (log(high) - log(low)))
                                            : low + share * (high - low);
    return CLAMP(place, low, high);
}

/* Even places, and the scan's own and the landmarks, where a curve is likely to bend sharply. */
static void choose_real_places(struct scan_chart *chart, const double *own)
{
    double places[EVEN_GAPS + 1 + MAX_OWN_PLACES + MAX_THEORIES];
    size_t count = 0;
    for (size_t gap = 0; gap <= EVEN_GAPS; gap++)
        places[count++] = even_place(chart, gap);
    for (size_t i = 0; chart->length <= MAX_OWN_PLACES && i < chart->length; i++)
        places[count++] = own[i];
    for (size_t i = 0; i < LESSER(chart->curve_count, MAX_THEORIES); i++) {
        places[count] = landmark_of(chart, i * chart->grid.seed_count % chart->curve_count);
        count += !isnan(places[count]);
    }
    gsl_sort(places, 1, count);

    union value values[COUNT_OF(places)];
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || places[i] > places[i - 1])
            values[distinct++].real = places[i];
    grid_set(&chart->fine, chart->axis, values, distinct);
}

/* Between whole numbers, sizes or choices there is nothing to work out. */
static void choose_listed_places(struct scan_chart *chart)
{
    union value values[MAX_OWN_PLACES];
    const size_t count = LESSER(chart->length, MAX_OWN_PLACES);
    for (size_t i = 0; i < count; i++)
        values[i] = chart->grid.lists[chart->axis].values[i * (chart->length - 1) / (count - 1)];
    grid_set(&chart->fine, chart->axis, values, count);
}

static void lay_out_axis(struct scan_chart *chart)
{
    chart->length = chart->grid.lists[chart->axis].count;
    chart->stride = stride_of(&chart->grid, chart->axis);
    chart->curve_count = grid_count(&chart->grid) / chart->length;

    double *own = own_places(chart);
    chart->range = (struct interval){own[0], own[chart->length - 1]};
    chart->logarithmic = suits_logarithms(axis_parameter(chart), own, chart->length);
    if (axis_parameter(chart)->kind == PARAMETER_REAL)
        choose_real_places(chart, own);
    else
        choose_listed_places(chart);
    free(own);

    chart->fine_length = chart->fine.lists[chart->axis].count;
    chart->fine_stride = stride_of(&chart->fine, chart->axis);
    const size_t theories = chart->curve_count / chart->grid.seed_count;
    chart->theory_count = theories <= MAX_THEORIES ? theories : 0;
}

struct scan_chart *scan_chart_create(const struct grid *grid)
{
    struct scan_chart *chart = allocate(1, sizeof *chart);
    *chart = (struct scan_chart){.grid = grid_copy(grid),
                                 .fine = grid_copy(grid),
                                 .axis = grid_axis(grid),
                                 .stride = 1,
                                 .length = grid_count(grid),
                                 .curve_count = 1};
    chart->fine.seed_count = 1;
    if (chart->axis != NO_PARAMETER)
        lay_out_axis(chart);
    chart->samples = allocate(chart->theory_count * chart->fine_length, sizeof *chart->samples);
    return chart;
}

void scan_chart_destroy(struct scan_chart *chart)
{
    if (!chart)
        return;
    grid_free(&chart->grid);
    grid_free(&chart->fine);
    free(chart->samples);
    free(chart);
}

/* Returns whether there was anything to do. */
static bool work_out(struct scan_chart *chart, size_t index)
{
    struct sample *sample = &chart->samples[index];
    if (sample->known)
        return false;
    sample->known = true;
    const struct combination combination = grid_combination(&chart->fine, index);
    struct error refusal;
    if (settings_check(&combination.settings, &refusal)) {
        settings_exact(&combination.settings, sample->values[THEORY_EXACT]);
        settings_guide(&combination.settings, sample->values[THEORY_GUIDE]);
    } else {
        for (size_t i = 0; i < MAX_OBSERVABLES; i++)
            sample->values[THEORY_EXACT][i] = sample->values[THEORY_GUIDE][i] = NAN;
    }
    return true;
}

/* Coarse to fine, and a place on every curve at a time, so that equal curves stay equal. */
static void refine(struct scan_chart *chart, double deadline)
{
    for (size_t gap = (size_t)4 * EVEN_GAPS; gap > 0; gap /= 2)
        for (size_t place = 0; place + 1 < chart->fine_length + gap; place += gap) {
            bool worked = false;
            for (size_t i = 0; i < chart->theory_count; i++)
                worked |=
                    work_out(chart, fine_index(chart, i, LESSER(place, chart->fine_length - 1)));
            if (worked && clock_now() >= deadline)
                return;
        }
}

static int compare_x(const void *a, const void *b)
{
    const struct point *first = a, *second = b;
    return (first->x > second->x) - (first->x < second->x);
}

static void sort_points(struct curve *curve)
{
    if (curve->count > 1)
        qsort(curve->points, curve->count, sizeof *curve->points, compare_x);
}

/* Empty unless there is a line to draw. */
static struct curve theory_curve(const struct scan_chart *chart, size_t theory, enum theory kind,
                                 const char *name)
{
    struct curve curve = {0};
    bool has_line = false;
    for (size_t place = 0; place < chart->fine_length; place++) {
        const size_t index = fine_index(chart, theory, place);
        if (!chart->samples[index].known)
            continue;
        const struct settings settings = grid_combination(&chart->fine, index).settings;
        struct observable list[MAX_OBSERVABLES];
        const int found = observable_find(list, settings.model->observables(&settings, list), name);
        const double y = found == NO_OBSERVABLE ? NAN : chart->samples[index].values[kind][found];
        has_line |= isfinite(y) && curve.count > 0 && !isnan(curve.points[curve.count - 1].y);
        curve_add(&curve, (struct point){.x = x_of(chart, &settings), .y = isfinite(y) ? y : NAN});
    }
    if (!has_line) {
        free(curve.points);
        return (struct curve){0};
    }
    sort_points(&curve);
    return curve;
}

static bool same_line(const struct curve *a, const struct curve *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        const double y = a->points[i].y, other = b->points[i].y;
        if (isnan(y) != isnan(other) || fabs(y - other) > 1e-9 * (1 + fabs(y)))
            return false;
    }
    return a->count == b->count;
}

/* Takes over the line's points. Only the first line of each label goes in the legend. */
static void add_line(struct plot *plot, struct curve line, enum colour colour, const char *label)
{
    bool labelled = false, drawn = line.count == 0;
    for (size_t i = 0; i < plot->curve_count; i++) {
        labelled |= strcmp(plot->curves[i].label.chars, label) == 0;
        drawn |= same_line(&plot->curves[i], &line);
    }
    if (drawn) {
        free(line.points);
        return;
    }
    struct curve *curve = plot_add_curve(plot, CURVE_DASHED, colour, labelled ? "" : label);
    curve->points = line.points;
    curve->count = line.count;
}

/* Returns whether every curve has an exact one. */
static bool add_theory(struct plot *plot, const struct scan_chart *chart, const char *observable)
{
    size_t exact = 0;
    for (size_t i = 0; i < chart->theory_count; i++) {
        const enum colour colour = curve_colour(i * chart->grid.seed_count);
        const struct curve line = theory_curve(chart, i, THEORY_EXACT, observable);
        exact += line.count > 0;
        if (line.count > 0)
            add_line(plot, line, colour, "exact");
        else
            add_line(plot, theory_curve(chart, i, THEORY_GUIDE, observable), colour, "limit");
    }
    if (plot->curve_count == 1)
        plot->curves[0].colour = COLOUR_EXACT;
    return exact > 0 && exact == chart->theory_count;
}

static void add_landmarks(struct plot *plot, const struct scan_chart *chart)
{
    for (size_t i = 0; i < chart->theory_count; i++) {
        const char *name = axis_parameter(chart)->landmark;
        const double at = landmark_of(chart, i * chart->grid.seed_count);
        bool drawn = isnan(at);
        for (size_t j = 0; j < plot->rule_count; j++)
            drawn |= plot->rules[j].at == at;
        if (!drawn)
            plot_add_rule(plot, (struct rule){.vertical = true,
                                              .at = at,
                                              .label = strcmp(name, "tc") == 0 ? "Tc" : name,
                                              .colour = COLOUR_FAINT});
    }
}

/* "size 16, algorithm wolff" */
static struct text curve_label(const struct scan_chart *chart, size_t curve)
{
    struct text label = {""};
    const struct grid *grid = &chart->grid;
    const size_t index = scan_index(chart, curve, 0);
    for (size_t i = 0; i < grid->model->parameter_count; i++) {
        const struct value_list *list = &grid->lists[i];
        const struct parameter *parameter = &grid->model->parameters[i];
        if ((int)i == chart->axis || list->count < 2)
            continue;
        const union value value = list->values[index / stride_of(grid, i) % list->count];
        struct text shown = parameter_format(parameter, value);
        if (parameter->kind == PARAMETER_REAL)
            shown = isnan(value.real) ? text_of("%s", parameter->landmark)
                                      : text_of("%.6g", value.real);
        text_append(&label, "%s", label.chars[0] ? ", " : "");
        if (parameter->kind != PARAMETER_CHOICE)
            text_append(&label, "%s ", parameter->label);
        text_append(&label, "%s", shown.chars);
    }
    if (chart->axis != NO_PARAMETER && grid->seed_count > 1)
        text_append(&label, "%sseed %llu", label.chars[0] ? ", " : "",
                    (unsigned long long)grid_combination(grid, index).seed);
    return label;
}

static void add_results(struct curve *curve, const struct scan_chart *chart, size_t index,
                        const struct outcome *outcomes, const char *observable, bool tau)
{
    for (size_t place = 0; place < chart->length; place++) {
        const struct outcome *outcome = &outcomes[scan_index(chart, index, place)];
        const struct result *result = outcome_find(outcome, observable);
        if (!result || !isfinite(tau ? result->tau : result->value))
            continue;
        const double x = chart->axis == NO_PARAMETER ? (double)place + 1
                                                     : x_of(chart, &outcome->combination.settings);
        curve_add(curve, (struct point){.x = x,
                                        .y = tau ? result->tau : result->value,
                                        .error = tau ? result->tau_error : result->error,
                                        .doubtful = result->verdict != VERDICT_OK});
    }
    sort_points(curve);
}

static struct text label_of(const struct scan_chart *chart, const char *name)
{
    const struct settings settings = grid_combination(&chart->grid, 0).settings;
    struct observable list[MAX_OBSERVABLES];
    const int found = observable_find(list, settings.model->observables(&settings, list), name);
    return text_of("%s", found == NO_OBSERVABLE ? name : observable_label(&list[found]));
}

static struct plot create_plot(const struct scan_chart *chart, const char *observable, bool tau)
{
    const struct text y = text_of("%s%s", tau ? "τ of " : "", label_of(chart, observable).chars);
    const char *x = chart->axis == NO_PARAMETER ? "run" : axis_parameter(chart)->label;
    struct plot plot = plot_create(text_of("%s against %s", y.chars, x).chars, x, y.chars);
    plot.x.logarithmic = chart->logarithmic;
    plot.y.logarithmic = tau;
    if (chart->axis != NO_PARAMETER && axis_parameter(chart)->kind == PARAMETER_CHOICE)
        plot.x.names = axis_parameter(chart)->choices;
    return plot;
}

struct plot scan_chart_plot(struct scan_chart *chart, const struct outcome *outcomes,
                            const char *observable, bool tau, double seconds)
{
    struct plot plot = create_plot(chart, observable, tau);
    bool over_exact = false;
    if (!tau) {
        refine(chart, clock_now() + seconds);
        over_exact = add_theory(&plot, chart, observable);
    }
    add_landmarks(&plot, chart);
    const bool apart = over_exact || plot.x.names || chart->axis == NO_PARAMETER;
    for (size_t i = 0; i < chart->curve_count; i++) {
        struct curve *curve = plot_add_curve(&plot, apart ? CURVE_POINTS : CURVE_JOINED,
                                             curve_colour(i), curve_label(chart, i).chars);
        add_results(curve, chart, i, outcomes, observable, tau);
    }
    if (chart->axis == NO_PARAMETER) {
        const struct result *result = tau ? NULL : outcome_find(&outcomes[0], observable);
        plot_add_rule(&plot, (struct rule){.at = result ? result->exact : NAN,
                                           .label = "exact",
                                           .colour = COLOUR_EXACT});
    }
    return plot;
}
