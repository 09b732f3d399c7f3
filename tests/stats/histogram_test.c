#include "stats/histogram.h"

#include "base/memory.h"
#include "support/suite.h"
#include "support/synthetic.h"

#include <math.h>
#include <stdlib.h>

enum { LENGTH = 100000, BARS = 40 };

static const struct {
    double mean, sigma, stray;
} normals[] = {{0, 1, 0}, {0, 1, 50}, {1e9, 1, 0}, {0, 1e-300, 0}, {0, 1e300, -9}};

START_TEST(bars_hold_exactly_the_values_between_their_edges)
{
    const double mean = normals[_i].mean, sigma = normals[_i].sigma;
    double *values = autoregression(0, LENGTH, 1);
    values[0] += normals[_i].stray;
    for (size_t i = 0; i < LENGTH; i++)
        values[i] = mean + sigma * values[i];
    struct histogram *histogram = histogram_create(0);
    histogram_add(histogram, values, LENGTH);
    struct histogram_bar bars[BARS];
    const size_t count = histogram_bars(histogram, mean - sigma, mean + 2 * sigma, bars, BARS);
    ck_assert_uint_gt(count, BARS / 2);
    ck_assert_uint_le(count, BARS);
    ck_assert_double_eq_tol(bars[0].centre, mean - sigma, bars[0].width);
    ck_assert_double_eq_tol(bars[count - 1].centre, mean + 2 * sigma, bars[0].width);
    for (const struct histogram_bar *bar = bars; bar < bars + count; bar++) {
        int inside = 0;
        for (size_t i = 0; i < LENGTH; i++)
            inside += values[i] >= bar->centre - bar->width / 2 &&
                      values[i] < bar->centre + bar->width / 2;
        ck_assert_double_eq_tol(bar->density * bar->width * LENGTH, inside, 1e-6);
    }
    histogram_destroy(histogram);
    free(values);
}

START_TEST(values_on_a_grid_make_no_comb)
{
    static const int point_counts[] = {1, 7, 401, 30001};
    const int points = point_counts[_i];
    const double spacing = 2.0 / 900;
    struct histogram *histogram = histogram_create(spacing);
    for (int i = 0; i < points; i++)
        histogram_add(histogram, &(double){1 - i * spacing}, 1);
    struct histogram_bar bars[BARS];
    const size_t count = histogram_bars(histogram, -INFINITY, INFINITY, bars, BARS);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += bars[i].density * bars[i].width;
        if (points <= BARS)
            ck_assert_double_eq_tol(bars[i].centre, 1 - (points - 1.0 - i) * spacing, 1e-12);
        if (i > 0 && i + 1 < count)
            ck_assert_double_eq_tol(bars[i].density * points * spacing, 1, 1e-12);
    }
    ck_assert_double_eq_tol(area, 1, 1e-12);
    histogram_destroy(histogram);
}

START_TEST(there_are_no_bars_where_nothing_was_seen)
{
    struct histogram *histogram = histogram_create(0);
    struct histogram_bar bars[BARS];
    histogram_add(histogram, (const double[]){NAN, INFINITY}, 2);
    ck_assert_uint_eq(histogram_bars(histogram, -INFINITY, INFINITY, bars, BARS), 0);
    histogram_add(histogram, (const double[]){1, 2}, 2);
    ck_assert_uint_eq(histogram_bars(histogram, 3, INFINITY, bars, BARS), 0);
    ck_assert_uint_eq(histogram_bars(histogram, 0, 3, bars, 0), 0);
    ck_assert_uint_eq(histogram_bars(histogram, 0, 3, bars, 1), 1);
    histogram_destroy(histogram);
}

SUITE(histogram)
{
    tcase_add_loop_test(tests, bars_hold_exactly_the_values_between_their_edges, 0,
                        COUNT_OF(normals));
    tcase_add_loop_test(tests, values_on_a_grid_make_no_comb, 0, 4);
    tcase_add_test(tests, there_are_no_bars_where_nothing_was_seen);
}
