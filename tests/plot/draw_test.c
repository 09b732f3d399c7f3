#include "support/suite.h"

#include "plot/draw.h"
#include "stats/rng.h"

#include <math.h>
#include <stdlib.h>

static const struct axis OPEN = {.low = NAN, .high = NAN};

START_TEST(an_axis_holds_its_data_and_its_labels_are_true)
{
    struct rng rng = rng_seeded(1);
    for (int i = 0; i < 2000; i++) {
        const double low = (rng_uniform(&rng) - 0.5) * pow(10, 12 * rng_uniform(&rng) - 10);
        const double high = low + fabs(low) * pow(10, 7 * rng_uniform(&rng) - 6);
        const struct scale scale = scale_fit(&OPEN, (struct interval){low, high}, 3 + i % 10);
        ck_assert(scale_place(&scale, low) > -1e-6 && scale_place(&scale, high) < 1 + 1e-6);
        ck_assert_double_gt(scale_place(&scale, high) - scale_place(&scale, low), 0.25);
        ck_assert_uint_ge(scale.tick_count, 2);
        for (const struct tick *tick = scale.ticks; tick < scale.ticks + scale.tick_count; tick++) {
            char *suffix;
            const double read = strtod(tick->label, &suffix) * (*suffix == 'k' ? 1000 : 1);
            ck_assert_double_eq_tol(read, tick->at, 1e-6 * (high - low));
        }
    }
}

START_TEST(the_labels_of_an_axis_share_a_notation)
{
    const struct scale scale = scale_fit(&OPEN, (struct interval){0, 1.4e-4}, 3);
    ck_assert_str_eq(scale.ticks[1].label, "0.00005");
    ck_assert_str_eq(scale.ticks[2].label, "0.00010");
}

START_TEST(a_narrow_logarithmic_axis_has_ticks)
{
    const struct axis axis = {.low = NAN, .high = NAN, .logarithmic = true};
    ck_assert_uint_ge(scale_fit(&axis, (struct interval){1.2, 3}, 4).tick_count, 2);
    ck_assert_uint_ge(scale_fit(&axis, (struct interval){3, 3}, 4).tick_count, 2);
}

/* The rows that a point's error bar takes above it and below it, on a scale of one row a unit. */
static void assert_bar_reaches(struct point point, int rows)
{
    struct canvas canvas = canvas_create(20, 23, GLYPHS_BRAILLE, true);
    struct plot plot = plot_create("", "", "");
    plot.y.low = 0;
    plot.y.high = 20;
    curve_add(plot_add_curve(&plot, CURVE_POINTS, COLOUR_FIRST, ""), point);
    const struct frame frame = plot_draw(canvas, &plot);
    const int x = frame_column(&frame, point.x), middle = frame_row(&frame, point.y);
    for (int y = 0; y < frame.canvas.area.height; y++)
        ck_assert_int_eq(canvas_cell(frame.canvas, x, y)->glyph != L' ', abs(y - middle) <= rows);
    plot_free(&plot);
    canvas_free(&canvas);
}

START_TEST(an_error_bar_is_as_long_as_its_error_wherever_it_stands)
{
    for (int i = 0; i < 100; i++) {
        assert_bar_reaches((struct point){.y = 9 + i / 50.0, .error = 0.1}, 0);
        assert_bar_reaches((struct point){.y = 9 + i / 50.0, .error = 3}, 3);
    }
}

SUITE(draw)
{
    tcase_add_test(tests, a_narrow_logarithmic_axis_has_ticks);
    tcase_add_test(tests, an_axis_holds_its_data_and_its_labels_are_true);
    tcase_add_test(tests, the_labels_of_an_axis_share_a_notation);
    tcase_add_test(tests, an_error_bar_is_as_long_as_its_error_wherever_it_stands);
}
