#include "base/memory.h"
#include "model/passage.h"
#include "model/walk.h"
#include "support/command.h"
#include "support/simulate.h"
#include "support/suite.h"
#include "support/table.h"

#include <math.h>

static const char *const goals[] = {"t_cross", "t_1", "t_2", "t_3"};

START_TEST(matches_the_transition_operator)
{
    const struct table *table = table_reference("passage.csv");
    for (size_t row = 0; row < table->rows; row++) {
        const struct settings settings =
            settings_from(&passage_model, "target=%s boundary=%s delta=%s start=%s",
                          table_text(table, row, "target"), table_text(table, row, "boundary"),
                          table_text(table, row, "delta"), table_text(table, row, "start"));
        struct chain *chain = simulate(settings, 1, 100000);
        for (size_t goal = 0; goal < COUNT_OF(goals); goal++) {
            const double truth = table_number(table, row, goals[goal]);
            assert_agrees(chain, goals[goal], truth, 0.005 * truth);
        }
        chain_destroy(chain);
    }
}

START_TEST(a_goal_that_holds_at_the_start_takes_no_time)
{
    for (int start = 0; start <= 4; start++) {
        struct chain *chain = simulate(settings_from(&passage_model, "start=%d", -start), 1, 100);
        for (int goal = 0; goal < PASSAGE_GOALS; goal++) {
            const struct estimate estimate = estimate_named(chain, goals[goal]);
            ck_assert(start <= goal ? estimate.value == 0 && estimate.exact == 0
                                    : estimate.value >= 1 && isnan(estimate.exact));
        }
        chain_destroy(chain);
    }
}

START_TEST(stopping_inside_a_walk_changes_nothing)
{
    const struct settings settings = settings_from(&passage_model, "delta=0.1");
    struct chain *whole = simulate(settings, 1, 50), *cut = simulate(settings, 1, 0);
    int calls = 0;
    for (struct error error; cut->steps < whole->steps; calls++)
        if (!chain_move(cut, &(int64_t){1}, &error))
            ck_abort_msg("%s", error.message);
    ck_assert_int_gt(calls, 500);
    for (size_t goal = 0; goal < COUNT_OF(goals); goal++)
        ck_assert_double_eq(estimate_named(cut, goals[goal]).value,
                            estimate_named(whole, goals[goal]).value);
    chain_destroy(whole);
    chain_destroy(cut);
}

/* The refusal of endless walks rests on this forecast. */
START_TEST(the_length_of_a_walk_is_foreseen)
{
    static const char *const cases[] = {
        "delta=0.05",
        "delta=1000",
        "delta=1 start=1e4",
        "delta=1e4 start=1e5",
        "target=exponential delta=0.05",
        "target=exponential delta=1 start=1e3",
        "target=exponential delta=1000 boundary=reflect",
        "target=bimodal delta=0.7",
        "target=bimodal delta=2",
        "target=bimodal delta=6",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct settings settings = settings_from(&passage_model, "%s", cases[i]);
        struct chain *chain = simulate(settings, 1, 100);
        const double steps =
            fmax(estimate_named(chain, "t_cross").value, estimate_named(chain, "t_1").value);
        const double foreseen = passage_model.step_moves(&settings);
        ck_assert_msg(steps < 4 * foreseen && foreseen < 4 * steps, "%s: %g steps, not %g",
                      cases[i], steps, foreseen);
        chain_destroy(chain);
    }
}

START_TEST(refuses_walks_without_end)
{
    static const char *const cases[] = {"delta=1e-9", "delta=1e9", "delta=0.01 start=1e9",
                                        "target=bimodal delta=0.001"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct settings settings = settings_from(&passage_model, "%s", cases[i]);
        struct error error;
        ck_assert(!settings_check(&settings, &error));
        assert_contains(error.message, "each walker would need");
    }
}

SUITE(passage)
{
    tcase_add_test(tests, matches_the_transition_operator);
    tcase_add_test(tests, a_goal_that_holds_at_the_start_takes_no_time);
    tcase_add_test(tests, stopping_inside_a_walk_changes_nothing);
    tcase_add_test(tests, the_length_of_a_walk_is_foreseen);
    tcase_add_test(tests, refuses_walks_without_end);
}
