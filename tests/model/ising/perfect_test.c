#include "base/memory.h"
#include "model/ising/perfect.h"
#include "model/ising/reference.h"
#include "stats/rng.h"
#include "support/suite.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

/* Most tests are run for both. */
static const char *const methods[] = {"method=cluster", "method=sandwich"};

static struct chain *start(int method, const char *words)
{
    return simulate(settings_from(&perfect_model, "%s %s", methods[method], words), 1, 0);
}

static struct perfect_view make_moves(struct chain *chain, int64_t moves)
{
    struct error error;
    if (!chain_move(chain, &moves, &error))
        ck_abort_msg("%s", error.message);
    return perfect_view(chain->state);
}

START_TEST(agrees_with_the_sums_over_all_states)
{
    const struct table *table = table_reference("ising-small.csv");
    for (size_t row = 0; row < table->rows; row++) {
        const struct settings settings = settings_from_row(&perfect_model, table, row, methods[_i]);
        const struct ising_system system = system_from(&settings);
        const bool monotone = system.g >= 0 || (system.size.width == 4 &&
                                                (system.field == 0 || _i == PERFECT_SANDWICH));
        struct error error;
        ck_assert_int_eq(settings_check(&settings, &error), monotone);
        /* Milliseconds a sample, and thousands of samples before excitations are common. */
        const bool slow = _i == PERFECT_SANDWICH && system.g != 0 && system.temp < 2;
        if (monotone && !slow)
            assert_samples_exactly(settings, 8000);
    }
}

START_TEST(agrees_with_kaufman)
{
    static const char *const cases[] = {
        "size=16 temp=1.5",
        "size=16 temp=tc",
        "size=32 g=-1 temp=2",
        "size=33x17 temp=2.5",
        "size=2x40 temp=2",
        "size=100x44 g=0.5 temp=3",
        "size=33x17 temp=3 method=sandwich",
        "size=32 g=-1 temp=6 method=sandwich",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_samples_exactly(settings_from(&perfect_model, "%s", cases[i]), 600);
}

START_TEST(is_right_at_the_extremes)
{
    static const char *const cases[] = {
        "size=10 temp=0",
        "size=10 temp=0 g=-1",
        "size=9 temp=0 field=-0.1",
        "size=9 temp=0 g=0",
        "size=9 temp=0 g=0 method=sandwich",
        "size=9 temp=0 field=-5 method=sandwich",
        "size=4 temp=0 g=-1 field=4 method=sandwich",
        "size=4 temp=1e-100 g=1000 field=1000",
        "size=9 temp=1e6",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_samples_exactly(settings_from(&perfect_model, "%s", cases[i]), 2000);
}

static double boltzmann_weight(const struct ising_system *system, int state)
{
    double energy = 0;
    for (int site = 0; site < 6; site++) {
        const int x = site % 3, spin = 2 * (state >> site & 1) - 1;
        const int right = 2 * (state >> (site - x + (x + 1) % 3) & 1) - 1;
        const int below = 2 * (state >> (site + 3) % 6 & 1) - 1;
        energy -= spin * (system->g * (right + below) + system->field);
    }
    return exp(-energy / system->temp);
}

/* This is what shows up coins that are drawn afresh, or used in the wrong order. */
START_TEST(every_state_has_its_boltzmann_weight)
{
    enum { STATES = 64, SAMPLES = 150000 };
    struct chain *chain = start(_i, "size=3x2 temp=3.5 field=0.2");
    const struct ising_system system = system_from(&chain->settings);
    double counts[STATES] = {0}, total_weight = 0, chi_squared = 0;
    while (chain->steps < SAMPLES) {
        const struct lattice *sample = make_moves(chain, INT64_MAX).sample;
        int state = 0;
        for (int site = 0; site < 6; site++)
            state |= lattice_get(sample, site % 3, site / 3) << site;
        counts[state]++;
    }
    for (int state = 0; state < STATES; state++)
        total_weight += boltzmann_weight(&system, state);
    for (int state = 0; state < STATES; state++) {
        const double expected = SAMPLES * boltzmann_weight(&system, state) / total_weight;
        chi_squared += pow(counts[state] - expected, 2) / expected;
    }
    ck_assert_double_gt(gsl_cdf_chisq_Q(chi_squared, STATES - 1), 1e-5);
    const struct estimate magnetisation = estimate_named(chain, "magnetisation");
    ck_assert_double_eq_tol(magnetisation.tau, 1, TOLERATED_ERRORS * magnetisation.tau_error);
    ck_assert_uint_eq(magnetisation.discarded, 0);
    chain_destroy(chain);
}

/* The larger lattice pays for every pass, and so stops inside each. */
START_TEST(where_it_stops_changes_no_sample)
{
    static const char *const cases[] = {"size=19x10 temp=2.6", "size=190x185 temp=4 field=0.1"};
    struct rng rng = rng_seeded(1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct chain *whole = start(_i, cases[i]), *pieces = start(_i, cases[i]);
        while (whole->steps < (i ? 2 : 10)) {
            const struct perfect_view view = make_moves(whole, INT64_MAX);
            while (pieces->steps < whole->steps)
                make_moves(pieces, 1 + (int64_t)rng_below(&rng, 40));
            ck_assert_int_eq(count_differences(view.sample, perfect_view(pieces->state).sample), 0);
            ck_assert_double_eq(pieces->batch.series[PERFECT_TIME][0], (double)view.start);
        }
        chain_destroy(whole);
        chain_destroy(pieces);
    }
}

static void assert_consistent(struct perfect_view view, int method)
{
    const struct size size = lattice_size(view.upper);
    const int undecided = count_differences(view.undecided, NULL);
    ck_assert_uint_eq(view.start, UINT64_C(1) << (view.attempts - 1));
    ck_assert_uint_le(view.now, view.start);
    ck_assert_double_eq(view.undecided_share[view.attempts - 1],
                        undecided / (double)(size.width * size.height));
    const int differing = count_differences(view.upper, view.lower);
    ck_assert(method == PERFECT_SANDWICH ? differing == undecided : differing <= undecided);
    ck_assert_int_eq(count_differences(view.upper, NULL) - count_differences(view.lower, NULL),
                     differing);
}

START_TEST(the_view_shows_the_bounds_closing)
{
    struct chain *chain = start(_i, "size=13x10 temp=3");
    struct perfect_view view = perfect_view(chain->state);
    ck_assert_ptr_null(view.sample);
    ck_assert_double_eq(view.undecided_share[0], 1);
    size_t views = 0;
    for (; !view.finished; view = make_moves(chain, 13), views++)
        assert_consistent(view, _i);
    ck_assert_uint_ge(views, 2 * view.start);
    ck_assert_uint_gt(view.attempts, 1);
    ck_assert_double_gt(view.undecided_share[view.attempts - 2], 0);
    ck_assert_double_eq(view.undecided_share[view.attempts - 1], 0);
    for (size_t i = 1; i < view.attempts; i++)
        ck_assert_double_le(view.undecided_share[i], view.undecided_share[i - 1]);
    if (_i == PERFECT_SANDWICH)
        ck_assert_int_eq(count_differences(view.sample, view.lower), 0);

    view = make_moves(chain, 1);
    ck_assert(!view.finished && view.attempts == 1 && view.sample);
    chain_destroy(chain);
}

START_TEST(an_antiferromagnet_is_bounded_by_its_two_ground_states)
{
    struct chain *chain = start(PERFECT_SANDWICH, "size=70x4 g=-1 field=0.5 temp=4");
    struct perfect_view view = perfect_view(chain->state);
    for (int x = 0; x < 70; x++)
        for (int y = 0; y < 4; y++)
            ck_assert_int_eq(lattice_get(view.upper, x, y), (x + y) % 2 == 0);
    ck_assert_int_eq(count_differences(view.upper, view.lower), 70 * 4);
    view = make_moves(chain, INT64_MAX);
    ck_assert_int_eq(count_differences(view.upper, view.sample), 0);
    chain_destroy(chain);
}

static void assert_refused(const char *words, const char *reason)
{
    const struct settings settings = settings_from(&perfect_model, "%s", words);
    struct error error;
    ck_assert_msg(!settings_check(&settings, &error), "%s was accepted", words);
    ck_assert_int_eq(error.fault, FAULT_INPUT);
    ck_assert_msg(strstr(error.message, reason), "%s: %s", words, error.message);
}

START_TEST(what_is_not_monotone_or_cannot_finish_is_refused)
{
    assert_refused("g=-1 size=32x33", "odd side");
    assert_refused("g=-1 size=33x32 method=sandwich", "odd side");
    assert_refused("g=-1 field=0.1", "--method sandwich");
    assert_refused("method=sandwich temp=1.5", "use --method cluster");
    assert_refused("method=sandwich temp=0 size=2", "use --method cluster");
    assert_refused("method=sandwich temp=0.5 field=0.1", "use --method cluster");
    assert_refused("method=sandwich temp=tc size=1024", "use --method cluster");
    assert_refused("method=sandwich temp=1 g=-1 field=1", "raise --temp");
}

/* Nothing turns here, but it is too near the field that would turn everything to be foreseen. */
START_TEST(a_run_stops_when_the_sandwich_does_not_close)
{
    struct chain *chain = start(PERFECT_SANDWICH, "size=2 temp=0 field=3.99");
    struct error error;
    ck_assert(!chain_run(chain, 1, INFINITY, &error));
    ck_assert_int_eq(error.fault, FAULT_FAILURE);
    ck_assert_ptr_nonnull(strstr(error.message, "use --method cluster"));
    ck_assert_uint_eq(chain->steps, 0);
    chain_destroy(chain);
}

START_TEST(the_screen_may_watch_a_sandwich_that_never_closes)
{
    struct settings settings = settings_from(&perfect_model, "method=sandwich size=2 temp=0");
    settings.use = USE_LIVE;
    struct chain *chain = simulate(settings, 1, 0);
    const struct perfect_view view = make_moves(chain, 40000000);
    ck_assert_uint_gt(view.start, 1 << 22);
    ck_assert_double_eq(view.undecided_share[view.attempts - 1], 1);
    chain_destroy(chain);
}

SUITE(perfect)
{
    tcase_add_loop_test(tests, agrees_with_the_sums_over_all_states, 0, 2);
    tcase_add_test(tests, agrees_with_kaufman);
    tcase_add_test(tests, is_right_at_the_extremes);
    tcase_add_loop_test(tests, every_state_has_its_boltzmann_weight, 0, 2);
    tcase_add_loop_test(tests, where_it_stops_changes_no_sample, 0, 2);
    tcase_add_loop_test(tests, the_view_shows_the_bounds_closing, 0, 2);
    tcase_add_test(tests, an_antiferromagnet_is_bounded_by_its_two_ground_states);
    tcase_add_test(tests, what_is_not_monotone_or_cannot_finish_is_refused);
    tcase_add_test(tests, a_run_stops_when_the_sandwich_does_not_close);
    tcase_add_test(tests, the_screen_may_watch_a_sandwich_that_never_closes);
}
