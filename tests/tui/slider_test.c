#include "support/suite.h"

#include "model/ising/ising.h"
#include "model/models.h"
#include "support/simulate.h"
#include "tui/pace.h"
#include "tui/slider.h"

#include <math.h>

static void assert_runs_to_its_end(const struct settings *settings, size_t parameter)
{
    const struct slider slider = slider_of(settings, parameter);
    union value value = slider_value_at(&slider, 0), next;
    ck_assert_double_eq_tol(slider_share(&slider, parameter_to_number(slider.parameter, value)), 0,
                            1e-9);
    for (; !parameter_equal(slider.parameter, next = slider_nudge(&slider, value, 1), value);
         value = next) {
        ck_assert_double_gt(parameter_to_number(slider.parameter, next),
                            parameter_to_number(slider.parameter, value));
        ck_assert_msg(parameter_equal(slider.parameter, slider_nudge(&slider, next, -1), value),
                      "%s does not come back from %s", slider.parameter->name,
                      parameter_format(slider.parameter, next).chars);
    }
    ck_assert_double_eq(parameter_to_number(slider.parameter, value), slider.range.high);
}

START_TEST(every_slider_runs_from_end_to_end_and_back)
{
    for (const struct model *const *model = models; *model; model++) {
        const struct settings settings = settings_default(*model, USE_LIVE);
        for (size_t i = 0; i < (*model)->parameter_count; i++)
            if ((*model)->parameters[i].kind != PARAMETER_CHOICE)
                assert_runs_to_its_end(&settings, i);
    }
}

START_TEST(even_a_large_step_stops_at_the_critical_temperature)
{
    const struct settings settings = settings_from(&ising_model, "g=-0.5");
    const struct slider slider = slider_of(&settings, ISING_TEMP);
    ck_assert_double_eq_tol(slider_nudge(&slider, (union value){.real = 1.1}, 10).real,
                            1 / log(1 + sqrt(2)), 1e-12);
}

START_TEST(speeds_run_from_one_move_to_flat_out)
{
    const struct settings settings = settings_from(&ising_model, "size=32");
    struct pace pace = {.speed = 30};
    for (int i = 0; i < 40; i++)
        pace_shift(&pace, -1, &settings);
    ck_assert_double_eq(pace_move_rate(&pace, &settings), 1);
    for (int i = 0; i < 40; i++)
        pace_shift(&pace, 1, &settings);
    ck_assert_double_infinite(pace.speed);
}

START_TEST(a_pace_does_not_depend_on_the_frame_rate)
{
    struct pace pace = {.speed = 7};
    uint64_t steps = 0;
    const int frames = _i ? 2400 : 100;
    for (int i = 0; i < frames; i++)
        steps = pace_goal(&pace, steps, steps, 10.1 / frames);
    ck_assert_uint_eq(steps, 70);
}

SUITE(slider)
{
    tcase_add_loop_test(tests, a_pace_does_not_depend_on_the_frame_rate, 0, 2);
    tcase_add_test(tests, every_slider_runs_from_end_to_end_and_back);
    tcase_add_test(tests, even_a_large_step_stops_at_the_critical_temperature);
    tcase_add_test(tests, speeds_run_from_one_move_to_flat_out);
}
