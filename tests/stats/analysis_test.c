/* The streamed arithmetic, against plain versions that keep every sample. */
#include "stats/analysis.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "stats/rng.h"
#include "support/suite.h"
#include "support/synthetic.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum { X, CONTROL, VARIANCE, BINDER, CONTROLLED, QUANTITIES };

static const double SCALE = 3;
static const struct quantity quantities[QUANTITIES] = {
    [CONTROL] = {.follower = true},
    [VARIANCE] = {STATISTIC_VARIANCE, .source = X, .scale = SCALE},
    [BINDER] = {STATISTIC_BINDER, .source = X},
    [CONTROLLED] = {STATISTIC_CONTROLLED, .source = X, .control = CONTROL},
};

struct sample {
    size_t length;
    double *x, *control;
};

static struct sample draw(size_t length)
{
    struct sample sample = {length, autoregression(0.8, length, 1), autoregression(0.5, length, 2)};
    for (size_t i = 0; i < length; i++)
        sample.x[i] += 2 + sample.control[i];
    return sample;
}

static void free_sample(struct sample sample)
{
    free(sample.x);
    free(sample.control);
}

static struct estimate estimate_of(struct sample sample, size_t quantity, uint64_t discard)
{
    struct analysis *analysis = analysis_create(quantities, QUANTITIES, discard);
    analysis_add(analysis, (const double *[QUANTITIES]){sample.x, sample.control}, sample.length);
    struct estimate estimate;
    analysis_estimate(analysis, quantity, &estimate);
    analysis_destroy(analysis);
    return estimate;
}

#define assert_close(value, expected, tolerance) \
    ck_assert_double_eq_tol(value, expected, (tolerance)*fabs(expected))

/* Bins start at multiples of their size from `series`, and those from `first` on count. */
static void assert_levels(const struct estimate *estimate, double *series, size_t first, size_t end)
{
    assert_close(estimate->value, gsl_stats_mean(series + first, 1, end - first), 1e-12);
    size_t count = 0;
    for (; end >= first + 2; count++, first = (first + 1) / 2, end /= 2) {
        const struct level *level = &estimate->levels[count];
        const size_t bins = end - first;
        const double variance = gsl_stats_variance(series + first, 1, bins);
        ck_assert_uint_eq(level->bins, bins);
        assert_close(level->mean, gsl_stats_mean(series + first, 1, bins), 1e-12);
        assert_close(level->variance, variance, 1e-9);
        assert_close(level->error, sqrt(variance / bins), 1e-9);
        assert_close(level->error_of_error, level->error / sqrt(2.0 * (bins - 1)), 1e-12);
        for (size_t i = 0; i < end / 2; i++)
            series[i] = (series[2 * i] + series[2 * i + 1]) / 2;
    }
    ck_assert_uint_eq(estimate->level_count, count);
}

static const size_t lengths[] = {1, 2, 3, 17, 511, 512, 513, 4096, 12345, 100003};

START_TEST(levels_are_those_of_plain_binning_after_a_fixed_discard)
{
    enum { DISCARD = 777 };
    const struct sample sample = draw(DISCARD + lengths[_i]);
    const struct estimate estimate = estimate_of(sample, X, DISCARD);
    ck_assert_uint_eq(estimate.discarded, DISCARD);
    ck_assert_uint_eq(estimate.kept, lengths[_i]);
    assert_levels(&estimate, sample.x + DISCARD, 0, lengths[_i]);
    free_sample(sample);
}

START_TEST(levels_are_those_of_plain_binning_after_a_transient)
{
    const struct sample sample = draw(30001);
    for (size_t i = 0; i < 5000; i++)
        sample.x[i] += 100;
    const struct estimate estimate = estimate_of(sample, X, DISCARD_AUTO);
    ck_assert_uint_ge(estimate.discarded, 5000);
    ck_assert_uint_eq(estimate.discarded + estimate.kept, sample.length);
    for (size_t quantity = 0; quantity < QUANTITIES; quantity++)
        ck_assert_uint_eq(estimate_of(sample, quantity, DISCARD_AUTO).kept, estimate.kept);
    assert_levels(&estimate, sample.x, estimate.discarded, sample.length);
    free_sample(sample);
}

/* Of the samples outside [from, to). */
static double plain_statistic(struct sample sample, size_t quantity, size_t from, size_t to)
{
    double count = 0, x = 0, x2 = 0, x4 = 0;
    for (size_t i = 0; i < sample.length; i++) {
        if (i >= from && i < to)
            continue;
        const double square = sample.x[i] * sample.x[i];
        count++;
        x += sample.x[i];
        x2 += square;
        x4 += square * square;
    }
    return quantity == VARIANCE ? SCALE * (x2 - x * x / count) / count
                                : 1 - count * x4 / (3 * x2 * x2);
}

START_TEST(derived_errors_are_those_of_the_delete_one_jackknife)
{
    enum { LENGTH = 16384, MOST_BINS = 256 };
    const struct sample sample = draw(LENGTH);
    const struct estimate estimate = estimate_of(sample, _i, 0);
    assert_close(estimate.value, plain_statistic(sample, _i, 0, 0), 1e-11);
    for (size_t level = 6, bins = MOST_BINS; bins >= 16; level++, bins /= 2) {
        double without[MOST_BINS];
        for (size_t bin = 0; bin < bins; bin++)
            without[bin] = plain_statistic(sample, _i, bin << level, (bin + 1) << level);
        const double error =
            sqrt(gsl_stats_tss(without, 1, bins) * (double)(bins - 1) / (double)bins);
        assert_close(estimate.levels[level].error, error, 0.005);
    }
    free_sample(sample);
}

static void assert_identical(const struct estimate *first, const struct estimate *second)
{
    ck_assert_double_eq(first->value, second->value);
    ck_assert_double_eq(first->error, second->error);
    ck_assert_double_eq(first->tau_error, second->tau_error);
    ck_assert_uint_eq(first->discarded, second->discarded);
    ck_assert_mem_eq(first->levels, second->levels, sizeof first->levels);
}

START_TEST(cuts_and_looks_change_nothing)
{
    const struct sample sample = draw(20011);
    const uint64_t discard = _i ? DISCARD_AUTO : 1001;
    struct analysis *analysis = analysis_create(quantities, QUANTITIES, discard);
    struct rng rng = rng_seeded(3);
    struct estimate estimate;
    for (size_t done = 0; done < sample.length;) {
        const size_t wanted = rng_below(&rng, 2 << rng_below(&rng, 11));
        const size_t length = LESSER(wanted, sample.length - done);
        analysis_add(analysis, (const double *[QUANTITIES]){sample.x + done, sample.control + done},
                     length);
        analysis_estimate(analysis, rng_below(&rng, QUANTITIES), &estimate);
        done += length;
    }
    for (size_t quantity = 0; quantity < QUANTITIES; quantity++) {
        const struct estimate at_once = estimate_of(sample, quantity, discard);
        analysis_estimate(analysis, quantity, &estimate);
        assert_identical(&estimate, &at_once);
    }
    analysis_destroy(analysis);
    free_sample(sample);
}

START_TEST(instruction_sets_agree_to_the_bit)
{
    const struct sample sample = draw(20011);
    unsetenv("ERGODIC_ISA");
    const struct estimate best = estimate_of(sample, _i, DISCARD_AUTO);
    setenv("ERGODIC_ISA", instruction_set_names[ISA_BASELINE], 1);
    const struct estimate baseline = estimate_of(sample, _i, DISCARD_AUTO);
    unsetenv("ERGODIC_ISA");
    assert_identical(&best, &baseline);
    free_sample(sample);
}

START_TEST(an_offset_costs_nothing_even_after_a_far_start)
{
    const struct sample sample = draw(100000);
    for (size_t i = 0; i < sample.length; i++)
        sample.x[i] = (sample.x[i] + 1e9 + 1e20 * exp(-(double)i / 10)) - 1e9;
    const size_t quantity = _i ? VARIANCE : X;
    const struct estimate plain = estimate_of(sample, quantity, DISCARD_AUTO);
    for (size_t i = 0; i < sample.length; i++)
        sample.x[i] += 1e9;
    const struct estimate offset = estimate_of(sample, quantity, DISCARD_AUTO);
    ck_assert_int_eq(offset.verdict, VERDICT_OK);
    assert_close(offset.value, plain.value + (quantity == X ? 1e9 : 0), 1e-14);
    assert_close(offset.error, plain.error, 1e-12);
    ck_assert_double_eq_tol(plain.value, quantity == X ? 2 : 2 * SCALE,
                            TOLERATED_ERRORS * plain.error);
    free_sample(sample);
}

static const double scales[] = {1e-300, 1e-150, 1e150, 1e300};

START_TEST(any_scale_gives_the_right_answer_or_none)
{
    static const int powers[QUANTITIES] = {[X] = 1, [VARIANCE] = 2, [CONTROLLED] = 1};
    const struct sample plain = draw(20000), scaled = draw(20000);
    for (size_t i = 0; i < plain.length; i++) {
        plain.x[i] += i < 100 ? 50 : 0;
        scaled.x[i] = plain.x[i] * scales[_i];
    }
    for (size_t quantity = 0; quantity < QUANTITIES; quantity++) {
        const struct estimate expected = estimate_of(plain, quantity, DISCARD_AUTO);
        const struct estimate estimate = estimate_of(scaled, quantity, DISCARD_AUTO);
        const double factor = pow(scales[_i], powers[quantity]);
        if (isnormal(factor)) {
            assert_close(estimate.value, factor * expected.value, 1e-9);
            assert_close(estimate.error, factor * expected.error, 1e-9);
            ck_assert_int_eq(estimate.verdict, VERDICT_OK);
        } else {
            ck_assert_double_nan(estimate.value);
            ck_assert_int_ne(estimate.verdict, VERDICT_OK);
        }
    }
    free_sample(plain);
    free_sample(scaled);
}

START_TEST(a_control_leaves_only_the_residual_however_small)
{
    const double noise = pow(10, -3.0 * _i);
    struct sample sample = {50000, autoregression(0, 50000, 4), autoregression(0, 50000, 5)};
    for (size_t i = 0; i < sample.length; i++)
        sample.x[i] = 1 - 7 * sample.control[i] + noise * sample.x[i];
    const struct estimate estimate = estimate_of(sample, CONTROLLED, 0);
    ck_assert_int_eq(estimate.verdict, VERDICT_OK);
    assert_close(estimate.error, noise / sqrt(sample.length), 0.05);
    ck_assert_double_eq_tol(estimate.value, 1, TOLERATED_ERRORS * estimate.error);
    free_sample(sample);
}

START_TEST(undefined_quantities_are_unknown)
{
    enum { LENGTH = 5000 };
    const struct quantity undefined[] = {{0},
                                         {0},
                                         {STATISTIC_VARIANCE, .source = 0, .scale = INFINITY},
                                         {STATISTIC_BINDER, .source = 1}};
    static const double zeros[LENGTH];
    double *noise = autoregression(0, LENGTH, 6);
    struct analysis *analysis = analysis_create(undefined, COUNT_OF(undefined), DISCARD_AUTO);
    analysis_add(analysis, (const double *[]){noise, zeros, NULL, NULL}, LENGTH);
    struct estimate estimate;
    analysis_estimate(analysis, _i, &estimate);
    ck_assert_double_nan(estimate.value);
    ck_assert_double_nan(estimate.error);
    ck_assert_int_ne(estimate.verdict, VERDICT_OK);
    analysis_destroy(analysis);
    free(noise);
}

SUITE(analysis)
{
    tcase_add_loop_test(tests, levels_are_those_of_plain_binning_after_a_fixed_discard, 0,
                        COUNT_OF(lengths));
    tcase_add_test(tests, levels_are_those_of_plain_binning_after_a_transient);
    tcase_add_loop_test(tests, derived_errors_are_those_of_the_delete_one_jackknife, VARIANCE,
                        BINDER + 1);
    tcase_add_loop_test(tests, cuts_and_looks_change_nothing, 0, 2);
    tcase_add_loop_test(tests, instruction_sets_agree_to_the_bit, 0, QUANTITIES);
    tcase_add_loop_test(tests, an_offset_costs_nothing_even_after_a_far_start, 0, 2);
    tcase_add_loop_test(tests, any_scale_gives_the_right_answer_or_none, 0, COUNT_OF(scales));
    tcase_add_loop_test(tests, a_control_leaves_only_the_residual_however_small, 0, 5);
    tcase_add_loop_test(tests, undefined_quantities_are_unknown, 2, 4);
}
