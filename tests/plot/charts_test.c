#include "base/memory.h"
#include "engine/list.h"
#include "model/models.h"
#include "plot/charts.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* From words such as "temp=2:3 size=4,8". */
static struct grid grid_from(const char *model, const char *lists)
{
    const struct settings settings = settings_default(model_named(model), USE_RUN);
    struct grid grid = grid_single(&settings, 1);
    struct text words = text_of("%s", lists);
    for (const char *name = strtok(words.chars, "="); name; name = strtok(NULL, "= ")) {
        const int parameter = settings_find(grid.model, name);
        const char *list = strtok(NULL, " ");
        struct error error;
        ck_assert(parameter == NO_PARAMETER ? list_parse_seeds(&grid, list, &error)
                                            : list_parse(&grid, parameter, list, &error));
    }
    return grid;
}

/* Each result's value is its index in the grid, and only the even ones are ok. The last is late. */
static struct plot plot_of(const char *model, const char *lists, const char *name, double seconds)
{
    struct grid grid = grid_from(model, lists);
    const size_t count = grid_count(&grid);
    struct outcome *outcomes = allocate(count, sizeof *outcomes);
    struct result *results = allocate(count, sizeof *results);
    for (size_t i = 0; i + 1 < count; i++) {
        results[i] = (struct result){
            .value = (double)i, .error = 0.5, .verdict = i % 2 ? VERDICT_SHORT : VERDICT_OK};
        memcpy(results[i].name, name, strlen(name) + 1);
        outcomes[i] = (struct outcome){.combination = grid_combination(&grid, i),
                                       .work = 1,
                                       .results = &results[i],
                                       .result_count = 1};
    }
    struct scan_chart *chart = scan_chart_create(&grid);
    grid_free(&grid);
    const struct plot plot = scan_chart_plot(chart, outcomes, name, false, seconds);
    scan_chart_destroy(chart);
    free(results);
    free(outcomes);
    return plot;
}

static struct text labels_of(const struct plot *plot)
{
    struct text labels = {""};
    for (size_t i = 0; i < plot->curve_count; i++)
        text_append(&labels, "[%s]", plot->curves[i].label.chars);
    return labels;
}

static const struct {
    const char *model, *lists, *observable, *labels;
    bool logarithmic;
} SCANS[] = {
    {"ising", "temp=2:4 size=6,8", "energy", "[exact][][size 6][size 8]"},
    {"ising", "temp=2:4 algorithm=heatbath,wolff", "energy", "[exact][heatbath][wolff]"},
    {"ising", "temp=2:4 seed=5,6", "energy", "[exact][seed 5][seed 6]"},
    {"ising", "temp=1:3 size=8,16", "order", "[infinite lattice][size 8][size 16]"},
    {"ising", "size=8,16,32 temp=tc,3", "acceptance", "[T tc][T 3]", true},
    {"ising", "temp=2,2", "energy", "[]"},
    {"walk", "delta=0.1,0.5,10", "x2", "[exact][]", true},
    {"walk", "seed=1:4", "x", "[]"},
};

START_TEST(has_a_curve_for_each_combination_of_the_other_lists)
{
    struct plot plot = plot_of(SCANS[_i].model, SCANS[_i].lists, SCANS[_i].observable, INFINITY);
    const struct text labels = labels_of(&plot);
    ck_assert_str_eq(labels.chars, SCANS[_i].labels);
    ck_assert_int_eq(plot.x.logarithmic, SCANS[_i].logarithmic);
    plot_free(&plot);
}

START_TEST(puts_each_result_in_its_place)
{
    const char *lists = "temp=3,2 size=8,4,6 seed=5,6";
    struct plot plot = plot_of("ising", lists, "acceptance", INFINITY);
    struct grid grid = grid_from("ising", lists);
    size_t points = 0;
    for (const struct curve *curve = plot.curves; curve < plot.curves + plot.curve_count; curve++)
        for (size_t i = 0; i < curve->count; i++, points++) {
            const struct point point = curve->points[i];
            const struct combination origin = grid_combination(&grid, (size_t)point.y);
            const union value *values = origin.settings.values;
            const struct text label = text_of(
                "T %g, seed %d", values[settings_find(grid.model, "temp")].real, (int)origin.seed);
            ck_assert_str_eq(curve->label.chars, label.chars);
            ck_assert_double_eq(point.x, values[settings_find(grid.model, "size")].size.width);
            ck_assert(i == 0 || point.x > curve->points[i - 1].x);
            ck_assert_int_eq(point.doubtful, (int)point.y % 2);
        }
    ck_assert_uint_eq(points, 11);
    grid_free(&grid);
    plot_free(&plot);
}

/* The 2x2 torus has two states at E = -8, twelve at 0 and two at 8. */
START_TEST(draws_the_exact_curve_and_the_critical_point)
{
    struct plot plot = plot_of("ising", "temp=1:4 size=2", "energy", INFINITY);
    const struct curve *exact = &plot.curves[0];
    ck_assert_uint_gt(exact->count, 100);
    ck_assert_int_eq(exact->colour, COLOUR_EXACT);
    for (size_t i = 0; i < exact->count; i++) {
        const double k = 8 / exact->points[i].x;
        ck_assert_double_eq_tol(exact->points[i].y, -2 * sinh(k) / (cosh(k) + 3), 1e-9);
    }
    ck_assert_uint_eq(plot.rule_count, 1);
    ck_assert_double_eq_tol(plot.rules[0].at, 2 / log(1 + sqrt(2)), 1e-12);
    plot_free(&plot);

    plot = plot_of("ising", "temp=1:4 size=2", "energy", 0);
    ck_assert_uint_eq(plot.curve_count, 1);
    plot_free(&plot);
}

START_TEST(charts_the_binning_curve)
{
    const struct estimate estimate = {.error = 0.3,
                                      .plateau = 1,
                                      .level_count = 3,
                                      .levels[2] = {.error = 0.25, .error_of_error = 0.05}};
    struct plot plot = plot_create("", "", "");
    chart_binning(&plot, &estimate, COLOUR_FIRST, "");
    const struct point last = plot.curves[0].points[2];
    ck_assert(last.x == 4 && last.y == 0.25 && last.error == 0.05);
    ck_assert(plot.rule_count == 1 && plot.rules[0].at == 0.3);
    plot_free(&plot);
}

START_TEST(outlines_a_histogram_of_unit_area)
{
    struct histogram *histogram = histogram_create(1);
    histogram_add(histogram, (const double[]){0, 1, 1, 3}, 4);
    struct plot plot = plot_create("", "", "");
    chart_histogram(&plot, histogram, (struct interval){-INFINITY, INFINITY}, 10, CURVE_LINE,
                    COLOUR_FIRST, "");
    const struct point *points = plot.curves[0].points;
    double area = 0;
    for (size_t i = 1; i < plot.curves[0].count; i++)
        area += (points[i].x - points[i - 1].x) * points[i].y;
    ck_assert_double_eq_tol(area, 1, 1e-12);
    plot_free(&plot);
    histogram_destroy(histogram);
}

SUITE(charts)
{
    tcase_add_loop_test(tests, has_a_curve_for_each_combination_of_the_other_lists, 0,
                        COUNT_OF(SCANS));
    tcase_add_test(tests, puts_each_result_in_its_place);
    tcase_add_test(tests, draws_the_exact_curve_and_the_critical_point);
    tcase_add_test(tests, charts_the_binning_curve);
    tcase_add_test(tests, outlines_a_histogram_of_unit_area);
}
