#include "engine/list.h"

#include "base/memory.h"
#include "model/ising/ising.h"
#include "support/command.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

enum { SEEDS = -1 };

static struct grid empty_grid(void)
{
    const struct settings settings = settings_default(&ising_model, USE_RUN);
    return grid_single(&settings, 1);
}

static bool parse(struct grid *grid, int parameter, const char *text, struct error *error)
{
    return parameter == SEEDS ? list_parse_seeds(grid, text, error)
                              : list_parse(grid, parameter, text, error);
}

static void set(struct grid *grid, int parameter, const char *text)
{
    struct error error;
    if (!parse(grid, parameter, text, &error))
        ck_abort_msg("%s", error.message);
}

static const struct {
    int parameter;
    const char *text, *values;
} expansions[] = {
    {ISING_TEMP, "1.5:2:0.1", "1.5 1.6 1.7 1.8 1.9 2 "},
    {ISING_TEMP, "1:3", "1 2 3 "},
    {ISING_TEMP, "2:2", "2 "},
    {ISING_TEMP, "3:2:0.5", "3 2.5 2 "},
    {ISING_TEMP, "3:2:-0.5", "3 2.5 2 "},
    {ISING_TEMP, "1:2:0.3", "1 1.3 1.6 1.9 2 "},
    {ISING_TEMP, "0:1:0.333", "0 0.333 0.666 1 "},
    {ISING_TEMP, "1:2:500", "1 2 "},
    {ISING_TEMP, "0.01:100:x10", "0.01 0.1 1 10 100 "},
    {ISING_TEMP, "9:1:x3", "9 3 1 "},
    {ISING_TEMP, "100:1:x0.1", "100 10 1 "},
    {ISING_TEMP, "1:1.4641:x1.1", "1 1.1 1.21 1.331 1.4641 "},
    {ISING_TEMP, "1e-300:3e-300:1e-300", "1e-300 2e-300 3e-300 "},
    {ISING_TEMP, "1, tc, 3:4", "1 2.269185314213022 3 4 "},
    {ISING_G, "-0.3:0.3:0.1", "-0.3 -0.2 -0.1 0 0.1 0.2 0.3 "},
    {ISING_G, "-1:-8:x2", "-1 -2 -4 -8 "},
    {ISING_SIZE, "8:64:x2,5x3", "8 16 32 64 5x3 "},
    {ISING_SIZE, "2:5:x1.1", "2 3 4 5 "},
    {ISING_ALGORITHM, "wolff,heatbath", "wolff heatbath "},
    {SEEDS, "3:1,1e3", "3 2 1 1000 "},
    {SEEDS, "1:100:x10", "1 10 100 "},
    {SEEDS, "18446744073709551613:18446744073709551615",
     "18446744073709551613 18446744073709551614 18446744073709551615 "},
};

START_TEST(lists_expand)
{
    const int parameter = expansions[_i].parameter;
    struct grid grid = empty_grid();
    set(&grid, parameter, expansions[_i].text);
    struct text values = {""};
    for (size_t i = 0; i < grid_count(&grid); i++) {
        const struct combination combination = grid_combination(&grid, i);
        if (parameter == SEEDS)
            text_append(&values, "%ju ", (uintmax_t)combination.seed);
        else
            text_append(&values, "%s ", settings_format(&combination.settings, parameter).chars);
    }
    ck_assert_str_eq(values.chars, expansions[_i].values);
    grid_free(&grid);
}

START_TEST(long_ranges_gather_no_dust)
{
    struct grid grid = empty_grid();
    set(&grid, ISING_G, "-9.9:9.9:0.001");
    ck_assert_uint_eq(grid_count(&grid), 19801);
    for (int i = 0; i < 19801; i++)
        if (grid.lists[ISING_G].values[i].real != (i - 9900) / 1000.0)
            ck_abort_msg("value %d is %.17g", i, grid.lists[ISING_G].values[i].real);
    grid_free(&grid);
}

static const struct {
    int parameter;
    const char *text, *reason;
} refusals[] = {
    {ISING_TEMP, "", "takes a number"},
    {ISING_TEMP, "1,", "takes a number"},
    {ISING_TEMP, "nan", "takes a number"},
    {ISING_TEMP, "-1:1", "not '-1'"},
    {ISING_TEMP, "1:inf", "not 'inf'"},
    {ISING_TEMP, "1:2:0", "step is 0"},
    {ISING_TEMP, "1:2:-1", "leads away"},
    {ISING_TEMP, "1:2:x0.5", "leads away"},
    {ISING_TEMP, "1:2:nan", "must be a number"},
    {ISING_TEMP, "1:2:1:1", "must be a number"},
    {ISING_TEMP, "0:2:x2", "cannot reach 0"},
    {ISING_TEMP, "1:2:x1", "not 1"},
    {ISING_TEMP, "0:1:1e-6", "more than 1,000,000"},
    {ISING_TEMP, "0:1:5e-324", "more than 1,000,000"},
    {ISING_TEMP, "1:tc", "plain numbers"},
    {ISING_SIZE, "4x2:8", "plain numbers"},
    {ISING_SIZE, "4:8:0.5", "whole number"},
    {ISING_ALGORITHM, "metropolis:wolff", "plain numbers"},
    {SEEDS, "-1", "whole number"},
    {SEEDS, "1.5", "whole number"},
    {SEEDS, "18446744073709551616", "whole number"},
    {SEEDS, "0:18446744073709551615", "more than 1,000,000"},
};

START_TEST(bad_lists_are_refused)
{
    struct grid grid = empty_grid();
    struct error error;
    ck_assert(!parse(&grid, refusals[_i].parameter, refusals[_i].text, &error));
    assert_contains(error.message, refusals[_i].reason);
    ck_assert_uint_eq(grid_count(&grid), 1);
    grid_free(&grid);
}

static const struct {
    int parameter;
    const char *text;
} printable[] = {
    {ISING_TEMP, "1.5:3.5:0.1"},  {ISING_TEMP, "1:2:0.1,tc,3,4"},
    {ISING_TEMP, "9:1:1"},        {ISING_TEMP, "2,2,2,2,2,2"},
    {ISING_TEMP, "1000:0.1:x10"}, {ISING_G, "-1:-64:x2"},
    {ISING_G, "-64:-1:x2"},       {ISING_SIZE, "8:512:x2,4x6"},
    {SEEDS, "1:100,7,8"},         {ISING_ORDER, "random,typewriter"},
};

START_TEST(lists_print_as_they_were_typed)
{
    struct grid grid = empty_grid();
    set(&grid, printable[_i].parameter, printable[_i].text);
    struct text_stream stream;
    FILE *file = text_stream_open(&stream);
    if (printable[_i].parameter == SEEDS)
        list_print_seeds(file, &grid);
    else
        list_print(file, &grid, printable[_i].parameter);
    char *text = text_stream_close(&stream);
    ck_assert_str_eq(text, printable[_i].text);
    free(text);
    grid_free(&grid);
}

START_TEST(the_landmark_follows_each_combination)
{
    struct grid grid = empty_grid();
    set(&grid, ISING_TEMP, "tc");
    set(&grid, ISING_G, "0.5,-2");
    const double per_coupling = 2 / log(1 + sqrt(2));
    ck_assert_double_eq_tol(grid_combination(&grid, 0).settings.values[ISING_TEMP].real,
                            0.5 * per_coupling, 1e-14);
    ck_assert_double_eq_tol(grid_combination(&grid, 1).settings.values[ISING_TEMP].real,
                            2 * per_coupling, 1e-14);
    grid_free(&grid);
}

START_TEST(the_axis_is_the_longest_list_of_numbers)
{
    struct grid grid = empty_grid();
    set(&grid, SEEDS, "1:9");
    ck_assert_int_eq(grid_axis(&grid), NO_PARAMETER);
    set(&grid, ISING_START, "hot,cold,stripes,droplet");
    ck_assert_int_eq(grid_axis(&grid), ISING_START);
    set(&grid, ISING_TEMP, "1,2");
    ck_assert_int_eq(grid_axis(&grid), ISING_TEMP);
    set(&grid, ISING_SIZE, "4,6,8");
    ck_assert_int_eq(grid_axis(&grid), ISING_SIZE);
    grid_free(&grid);
}

SUITE(list)
{
    tcase_add_loop_test(tests, lists_expand, 0, COUNT_OF(expansions));
    tcase_add_test(tests, long_ranges_gather_no_dust);
    tcase_add_loop_test(tests, bad_lists_are_refused, 0, COUNT_OF(refusals));
    tcase_add_loop_test(tests, lists_print_as_they_were_typed, 0, COUNT_OF(printable));
    tcase_add_test(tests, the_landmark_follows_each_combination);
    tcase_add_test(tests, the_axis_is_the_longest_list_of_numbers);
}
