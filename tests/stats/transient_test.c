#include "base/memory.h"
#include "stats/rng.h"
#include "support/suite.h"
#include "support/synthetic.h"

#include <math.h>
#include <stdlib.h>

/* Of noise of variance 1, raised by `height` for its first `steps`. */
static struct estimate after_step(size_t length, size_t steps, double height)
{
    double *series = autoregression(0, length, steps);
    for (size_t i = 0; i < steps; i++)
        series[i] += height;
    const struct estimate estimate = estimate_mean(series, length, DISCARD_AUTO);
    free(series);
    return estimate;
}

static const size_t transients[] = {1, 5, 37, 1000, 123456, 400000};

START_TEST(a_transient_is_cut_closely_however_long_the_run)
{
    const size_t steps = transients[_i];
    const struct estimate estimate = after_step(1000000, steps, 1e6);
    ck_assert_uint_ge(estimate.discarded, steps);
    ck_assert_uint_le(estimate.discarded, steps + steps / 4 + 4);
    ck_assert_int_eq(estimate.verdict, VERDICT_OK);
    ck_assert_double_eq_tol(estimate.value, 0, TOLERATED_ERRORS * estimate.error);
}

START_TEST(a_transient_smaller_than_the_noise_is_cut)
{
    const struct estimate estimate = after_step(100000, 10000, 0.3);
    ck_assert_double_eq_tol(estimate.discarded, 11000, 2000);
    ck_assert_int_eq(estimate.verdict, VERDICT_OK);
}

START_TEST(samples_that_overflowed_are_cut_or_spoil_the_value)
{
    ck_assert_int_eq(after_step(10000, 100, INFINITY).verdict, VERDICT_OK);
    const struct estimate spoilt = after_step(10000, 9999, INFINITY);
    ck_assert_double_nan(spoilt.value);
    ck_assert_int_ne(spoilt.verdict, VERDICT_OK);
}

START_TEST(a_transient_that_ends_late_is_drifting)
{
    const struct estimate estimate = after_step(10000, 7000, 100);
    ck_assert_int_eq(estimate.verdict, VERDICT_DRIFTING);
    ck_assert_uint_ge(estimate.kept, estimate.discarded);
}

START_TEST(a_trend_is_drifting)
{
    static const double rises[] = {1, -30, 1e9};
    for (size_t length = 20000; length < 40000; length += 1999) {
        double *series = autoregression(0, length, length);
        for (size_t i = 0; i < length; i++)
            series[i] += rises[_i] * (double)i / (double)length;
        ck_assert_int_eq(estimate_mean(series, length, DISCARD_AUTO).verdict, VERDICT_DRIFTING);
        ck_assert_int_eq(estimate_mean(series, length, 0).verdict, VERDICT_DRIFTING);
        free(series);
    }
}

START_TEST(a_quench_ends_frozen)
{
    enum { LENGTH = 1000 };
    double series[LENGTH];
    for (size_t i = 0; i < LENGTH; i++)
        series[i] = -1.9 + fmax(300 - (double)i, 0) / 300;
    const struct estimate estimate = estimate_mean(series, LENGTH, DISCARD_AUTO);
    ck_assert_int_eq(estimate.verdict, VERDICT_FROZEN);
    ck_assert_double_eq(estimate.value, -1.9);
    ck_assert_double_eq(estimate.error, 0);
}

START_TEST(a_series_that_seldom_moves_is_short)
{
    enum { LENGTH = 5000, MOVES = 5, RUNS = 300 };
    int count = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        struct rng rng = rng_seeded(seed);
        double series[LENGTH] = {0};
        for (size_t i = 1; i < LENGTH; i++)
            series[i] = rng_below(&rng, LENGTH) < MOVES ? rng_uniform(&rng) - 0.5 : series[i - 1];
        count += estimate_mean(series, LENGTH, DISCARD_AUTO).verdict == VERDICT_SHORT;
    }
    ck_assert_int_ge(count, 0.93 * RUNS);
}

START_TEST(stationary_series_lose_little_and_seldom_drift)
{
    enum { RUNS = 300, TAU = 19 };
    const size_t length = _i ? 1000 * TAU : 10 * TAU;
    double drifting = 0, discarded = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        double *series = autoregression(0.9, length, seed);
        const struct estimate estimate = estimate_mean(series, length, DISCARD_AUTO);
        free(series);
        drifting += estimate.verdict == VERDICT_DRIFTING;
        discarded += (double)estimate.discarded;
    }
    ck_assert_double_le(drifting / RUNS, _i ? 0 : 0.03);
    ck_assert_double_lt(discarded / RUNS, TAU);
}

START_TEST(the_discard_holds_steady_as_the_run_goes_on)
{
    enum { LENGTH = 100000, LOOK = 333, DECAY = 100 };
    double *series = autoregression(0.9, LENGTH, _i);
    for (size_t i = 0; i < LENGTH; i++)
        series[i] += 50 * exp(-(double)i / DECAY);
    for (size_t length = 5000; length < LENGTH; length += LOOK)
        ck_assert_double_eq_tol(estimate_mean(series, length, DISCARD_AUTO).discarded, 4.5 * DECAY,
                                2 * DECAY);
    free(series);
}

START_TEST(followers_have_no_say)
{
    enum { LENGTH = 10000 };
    double *leader = autoregression(0, LENGTH, 1), *follower = autoregression(0, LENGTH, 2);
    for (size_t i = 0; i < LENGTH; i++)
        follower[i] += 1e5 / (1 + (double)i);
    const struct quantity quantities[] = {{0}, {.follower = true}};
    struct analysis *analysis = analysis_create(quantities, COUNT_OF(quantities), DISCARD_AUTO);
    analysis_add(analysis, (const double *[]){leader, follower}, LENGTH);
    struct estimate estimate;
    analysis_estimate(analysis, 1, &estimate);
    ck_assert_uint_eq(estimate.discarded, estimate_mean(leader, LENGTH, DISCARD_AUTO).discarded);
    ck_assert_int_ne(estimate.verdict, VERDICT_OK);
    analysis_estimate(analysis, 0, &estimate);
    ck_assert_int_eq(estimate.verdict, VERDICT_OK);
    analysis_destroy(analysis);
    free(leader);
    free(follower);
}

SUITE(transient)
{
    tcase_add_loop_test(tests, a_transient_is_cut_closely_however_long_the_run, 0,
                        COUNT_OF(transients));
    tcase_add_test(tests, a_transient_smaller_than_the_noise_is_cut);
    tcase_add_test(tests, samples_that_overflowed_are_cut_or_spoil_the_value);
    tcase_add_test(tests, a_transient_that_ends_late_is_drifting);
    tcase_add_loop_test(tests, a_trend_is_drifting, 0, 3);
    tcase_add_test(tests, a_quench_ends_frozen);
    tcase_add_test(tests, a_series_that_seldom_moves_is_short);
    tcase_add_loop_test(tests, stationary_series_lose_little_and_seldom_drift, 0, 2);
    tcase_add_loop_test(tests, the_discard_holds_steady_as_the_run_goes_on, 0, 3);
    tcase_add_test(tests, followers_have_no_say);
}
