/* Autocorrelation times, and the verdicts on series that have none to give. */
#include "base/memory.h"
#include "stats/rng.h"
#include "support/suite.h"
#include "support/synthetic.h"

#include <math.h>
#include <stdlib.h>

enum { LENGTH = 100000 };

static double series[LENGTH];

/* Each with an RMS relative error of tau to beat, about that of the rule in pyblock. */
static const struct {
    struct process process;
    double bar;
} kinds[] = {
    {{"independent", 4096, {{1, 0}}}, 0.12},
    {{"short", 4096, {{1, 0.9}}}, 0.32},
    {{"slow", 65536, {{1, 0.99}}}, 0.24},
    {{"alternating", 65536, {{1, -0.7}}}, 0.09},
    {{"weak slow mode", 262144, {{0.95, 0.5}, {0.05, 0.995}}}, 0.29},
    {{"oscillating", 50000, {{1, 0.9, MOTION_ROTATING, 0.3}}}, 0.12},
    {{"antithetic", 400000, {{1, -0.99, MOTION_PAIRED}}}, 0.01},
};

START_TEST(tau_is_accurate_and_knows_its_error)
{
    enum { RUNS = 30 };
    const struct process *process = &kinds[_i].process;
    const double tau = process_tau(process);
    double squares = 0, claimed = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        double *samples = process_series(process, seed);
        const struct estimate estimate = estimate_mean(samples, process->length, 0);
        free(samples);
        ck_assert_double_eq_tol(estimate.error / estimate.naive_error, sqrt(estimate.tau), 1e-12);
        squares += pow(estimate.tau - tau, 2);
        claimed += pow(estimate.tau_error, 2);
    }
    ck_assert_double_lt(sqrt(squares / RUNS) / tau, kinds[_i].bar);
    ck_assert_double_eq_tol(log2(squares / claimed) / 2, 0, 1.5);
}

START_TEST(a_constant_series_is_frozen)
{
    static const double constants[] = {0, 0.1, -1e9 - 0.3, 1e-310, 1.7e308};
    for (size_t i = 0; i < LENGTH; i++)
        series[i] = constants[_i];
    struct estimate estimate = estimate_mean(series, LENGTH, DISCARD_AUTO);
    estimate_compare(&estimate, 5);
    ck_assert_int_eq(estimate.verdict, VERDICT_FROZEN);
    ck_assert_double_eq(estimate.value, constants[_i]);
    ck_assert_double_eq(estimate.error, 0);
    ck_assert_double_nan(estimate.tau);
    ck_assert_uint_eq(estimate.discarded, 0);
}

START_TEST(a_handful_is_short)
{
    for (size_t length = 0; length < 16; length++) {
        series[length] = _i * (double)length;
        const struct estimate estimate = estimate_mean(series, length, DISCARD_AUTO);
        ck_assert_int_eq(estimate.verdict, VERDICT_SHORT);
        ck_assert_int_eq(!isnan(estimate.value), length > 0);
        ck_assert_int_eq(!isnan(estimate.error), length > 1);
    }
    ck_assert_uint_eq(estimate_mean(series, 10, 11).discarded, 10);
}

START_TEST(rare_events_are_short_until_there_are_enough)
{
    enum { RUNS = 100 };
    const double events = _i ? 200 : 4;
    double lost = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        struct rng rng = rng_seeded(seed);
        double count = 0;
        for (size_t i = 0; i < LENGTH; i++)
            count += series[i] = rng_uniform(&rng) < events / LENGTH;
        const struct estimate estimate = estimate_mean(series, LENGTH, DISCARD_AUTO);
        ck_assert_int_eq(estimate.verdict, _i      ? VERDICT_OK
                                           : count ? VERDICT_SHORT
                                                   : VERDICT_FROZEN);
        lost += count - estimate.value * LENGTH;
        if (_i)
            ck_assert_double_eq_tol(estimate.error * LENGTH, sqrt(count), 0.05 * sqrt(count));
    }
    ck_assert_double_eq_tol(lost / RUNS, 0, 0.1 * sqrt(events));
}

START_TEST(perfect_alternation_is_as_good_as_its_last_sample)
{
    for (size_t i = 0; i < LENGTH; i++)
        series[i] = i % 2 ? 1 : -1;
    const struct estimate estimate = estimate_mean(series, LENGTH - _i, DISCARD_AUTO);
    ck_assert_int_eq(estimate.verdict, VERDICT_SHORT);
    ck_assert_double_eq_tol(estimate.tau, 0, 1e-12);
    ck_assert_double_eq_tol(estimate.error * LENGTH, 1, 0.01);
    ck_assert_double_le(fabs(estimate.value), 1.01 * estimate.error);
}

START_TEST(heavy_tails_get_a_good_error)
{
    enum { FACTORS = 10 };
    const double error = sqrt((pow(3, -FACTORS) - pow(4, -FACTORS)) / LENGTH);
    struct rng rng = rng_seeded(_i);
    for (size_t i = 0; i < LENGTH; i++) {
        series[i] = 1;
        for (int factor = 0; factor < FACTORS; factor++)
            series[i] *= rng_uniform(&rng);
    }
    const struct estimate estimate = estimate_mean(series, LENGTH, 0);
    ck_assert_int_eq(estimate.verdict, VERDICT_OK);
    ck_assert_double_eq_tol(estimate.error, error, 0.15 * error);
}

START_TEST(a_short_run_gives_a_bound_and_asks_for_enough_steps)
{
    enum { RUNS = 100, FIRST_LENGTH = 4000 };
    const double rho = 0.99, tau = (1 + rho) / (1 - rho);
    double bounds = 0, satisfied = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        double *samples = autoregression(rho, LENGTH, seed);
        const struct estimate first = estimate_mean(samples, FIRST_LENGTH, 0);
        ck_assert_int_eq(first.verdict, VERDICT_SHORT);
        ck_assert_double_lt(first.steps_wanted, LENGTH - FIRST_LENGTH);
        bounds += first.tau / tau;
        const size_t length = FIRST_LENGTH + (size_t)first.steps_wanted;
        satisfied += estimate_mean(samples, length, 0).verdict == VERDICT_OK;
        free(samples);
    }
    ck_assert_double_eq_tol(bounds / RUNS, 0.8, 0.2);
    ck_assert_double_gt(satisfied / RUNS, 0.6);
}

START_TEST(only_a_trusted_error_makes_a_chain_stuck)
{
    for (enum verdict verdict = VERDICT_FROZEN; verdict <= VERDICT_OK; verdict++) {
        struct estimate near = {.value = 1, .error = 0.1, .verdict = verdict}, far = near,
                        unknown = near;
        estimate_compare(&near, 1.49);
        estimate_compare(&far, 1.51);
        estimate_compare(&unknown, NAN);
        ck_assert_double_eq_tol(estimate_deviation(&near), -4.9, 1e-12);
        ck_assert_int_eq(near.verdict, verdict);
        ck_assert_int_eq(unknown.verdict, verdict);
        ck_assert_int_eq(far.verdict, verdict == VERDICT_OK ? VERDICT_STUCK : verdict);
    }
}

SUITE(plateau)
{
    tcase_add_loop_test(tests, tau_is_accurate_and_knows_its_error, 0, COUNT_OF(kinds));
    tcase_add_loop_test(tests, a_constant_series_is_frozen, 0, 5);
    tcase_add_loop_test(tests, a_handful_is_short, 0, 2);
    tcase_add_loop_test(tests, rare_events_are_short_until_there_are_enough, 0, 2);
    tcase_add_loop_test(tests, perfect_alternation_is_as_good_as_its_last_sample, 0, 2);
    tcase_add_loop_test(tests, heavy_tails_get_a_good_error, 0, 3);
    tcase_add_test(tests, a_short_run_gives_a_bound_and_asks_for_enough_steps);
    tcase_add_test(tests, only_a_trusted_error_makes_a_chain_stuck);
}
