#include "base/memory.h"
#include "model/ising/ising.h"
#include "model/walk.h"
#include "stats/rng.h"
#include "support/coverage.h"
#include "support/simulate.h"
#include "support/suite.h"

#include <math.h>

static const struct {
    const struct model *model;
    const char *words, *observable;
    double tau;
} trials[] = {
    {&ising_model, "size=8 temp=3.5 start=hot", "heat_capacity", 2},
    {&ising_model, "size=16 start=hot", "energy", 12},
    {&ising_model, "size=16 g=-1 temp=4", "magnetisation", 0.15},
    {&walk_model, "delta=1 start=50", "x", 16.5},
    {&walk_model, "target=exponential delta=10 start=50", "f", 27},
};

static struct chain *run_trial(size_t trial, uint64_t seed, uint64_t steps)
{
    return simulate(settings_from(trials[trial].model, "%s", trials[trial].words), seed, steps);
}

static void assert_same_estimates(struct chain *first, struct chain *second)
{
    for (size_t i = 0; i < first->observable_count; i++) {
        struct estimate one, other;
        chain_estimate(first, i, &one);
        chain_estimate(second, i, &other);
        ck_assert_double_eq(one.value, other.value);
        ck_assert_double_eq(one.error, other.error);
        ck_assert_uint_eq(one.kept, other.kept);
    }
}

START_TEST(deadlines_and_stops_change_nothing)
{
    enum { STEPS = 20000 };
    struct chain *whole = run_trial(_i, 1, STEPS), *broken = run_trial(_i, 1, 0);
    struct rng rng = rng_seeded(2);
    struct error error;
    int calls = 0;
    for (; broken->steps < STEPS; calls++) {
        int64_t moves = 2 + (int64_t)rng_below(&rng, 99);
        ck_assert(chain_move(broken, &moves, &error));
        ck_assert(chain_run(broken, STEPS, 0, &error));
        estimate_named(broken, trials[_i].observable);
    }
    ck_assert_int_gt(calls, 1);
    ck_assert_uint_eq(broken->steps, STEPS);
    assert_same_estimates(whole, broken);
    chain_destroy(whole);
    chain_destroy(broken);
}

START_TEST(zeroing_is_discarding_what_went_before)
{
    const struct settings settings = settings_from(&walk_model, "start=50");
    struct error error;
    struct chain *zeroed = chain_create(&settings, 1, 0, &error);
    struct chain *discarding = chain_create(&settings, 1, 777, &error);
    ck_assert(chain_run(zeroed, 777, INFINITY, &error));
    chain_zero(zeroed);
    ck_assert_uint_eq(zeroed->zeroed_at, 777);
    ck_assert_uint_eq(estimate_named(zeroed, "x").kept, 0);
    ck_assert(chain_run(zeroed, 5000, INFINITY, &error));
    ck_assert(chain_run(discarding, 5000, INFINITY, &error));
    assert_same_estimates(zeroed, discarding);
    chain_destroy(zeroed);
    chain_destroy(discarding);
}

START_TEST(a_change_keeps_the_configuration_and_thermalises_again)
{
    struct chain *chain = simulate(settings_from(&walk_model, "sigma=1000 delta=3000"), 1, 10000);
    ck_assert_double_eq(estimate_named(chain, "x2").exact, 1e6);
    const double x = walk_view(chain->state).x;
    const struct settings narrow = settings_from(&walk_model, "sigma=1 delta=3");
    struct error error;
    ck_assert(chain_can_change(chain, &narrow) && chain_change(chain, &narrow, &error));
    ck_assert_double_eq_tol(walk_view(chain->state).x, x, 1e-9);
    ck_assert(chain_run(chain, 60000, INFINITY, &error));
    const struct estimate estimate = estimate_named(chain, "x2");
    ck_assert_uint_eq(estimate.kept + estimate.discarded, 50000);
    ck_assert_double_gt(estimate.discarded, (fabs(x) - 5) / 3);
    ck_assert_double_eq(estimate.exact, 1);
    assert_agrees(chain, "x2", 1, 0);
    chain_destroy(chain);
}

START_TEST(a_new_size_needs_a_new_chain)
{
    struct chain *chain = simulate(settings_from(&ising_model, "size=8"), 1, 0);
    const struct settings larger = settings_from(&ising_model, "size=10");
    ck_assert(!chain_can_change(chain, &larger));
    chain_destroy(chain);
}

static struct coverage repeat_trial(size_t trial, uint64_t runs, double steps)
{
    struct coverage coverage = {0};
    for (uint64_t seed = 0; seed < runs; seed++) {
        struct chain *chain = run_trial(trial, seed, (uint64_t)steps);
        const struct estimate estimate = estimate_named(chain, trials[trial].observable);
        coverage_add(&coverage, &estimate);
        chain_destroy(chain);
    }
    return coverage;
}

START_TEST(error_bars_cover_the_exact_value)
{
    enum { RUNS = 300 };
    const double tau = trials[_i].tau, spread = 100 * sqrt(0.95 * 0.05 / RUNS);
    const struct coverage full = repeat_trial(_i, RUNS, 1000 * fmax(tau, 1 / tau));
    ck_assert_double_ge(coverage_of_verdict(&full, VERDICT_OK), 85);
    ck_assert_double_eq_tol(coverage_within_two_errors(&full), 95, 3.5 * spread);
    ck_assert_double_eq_tol(coverage_bias(&full), 0, 0.1 + TOLERATED_ERRORS / sqrt(RUNS));
    const struct coverage brief = repeat_trial(_i, RUNS, 10 * tau);
    ck_assert_double_le(coverage_of_verdict(&brief, VERDICT_OK), 10);
}

static const struct {
    const struct model *model;
    const char *words, *observable;
    uint64_t steps;
    enum verdict verdict;
} cases[] = {
    {&ising_model, "temp=1.8", "magnetisation", 5000, VERDICT_STUCK},
    {&ising_model, "temp=0", "energy", 5000, VERDICT_FROZEN},
    {&ising_model, "temp=0 field=0.5 start=hot", "energy", 5000, VERDICT_FROZEN},
    {&ising_model, "temp=0.6", "energy", 3000, VERDICT_SHORT},
    {&ising_model, "temp=0.6", "heat_capacity", 100000, VERDICT_OK},
    {&ising_model, "temp=1.5 size=512 start=hot", "energy", 200, VERDICT_DRIFTING},
    {&walk_model, "start=1e6", "x", 100000, VERDICT_DRIFTING},
    {&walk_model, "start=1e6", "x2", 4000000, VERDICT_OK},
    {&walk_model, "delta=3000", "x", 20000, VERDICT_SHORT},
};

START_TEST(each_kind_of_chain_gets_its_verdict)
{
    struct chain *chain =
        simulate(settings_from(cases[_i].model, "%s", cases[_i].words), 1, cases[_i].steps);
    const struct estimate estimate = estimate_named(chain, cases[_i].observable);
    ck_assert_str_eq(verdict_name(estimate.verdict), verdict_name(cases[_i].verdict));
    chain_destroy(chain);
}

/* The energy's tau is over 100 here, while its squared deviations seem to have little memory. */
START_TEST(a_variance_is_not_trusted_before_its_mean)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct chain *chain =
            simulate(settings_from(&ising_model, "algorithm=heatbath"), seed, 300);
        ck_assert_int_le(estimate_named(chain, "heat_capacity").verdict, VERDICT_SHORT);
        chain_destroy(chain);
    }
}

SUITE(chain)
{
    tcase_add_test(tests, a_variance_is_not_trusted_before_its_mean);
    tcase_add_loop_test(tests, deadlines_and_stops_change_nothing, 0, COUNT_OF(trials));
    tcase_add_test(tests, zeroing_is_discarding_what_went_before);
    tcase_add_test(tests, a_change_keeps_the_configuration_and_thermalises_again);
    tcase_add_test(tests, a_new_size_needs_a_new_chain);
    tcase_add_loop_test(tests, error_bars_cover_the_exact_value, 0, COUNT_OF(trials));
    tcase_add_loop_test(tests, each_kind_of_chain_gets_its_verdict, 0, COUNT_OF(cases));
}
