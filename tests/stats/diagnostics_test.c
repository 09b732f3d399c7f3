#include "stats/diagnostics.h"

#include "support/suite.h"
#include "support/synthetic.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum { LENGTH = 1000 };

START_TEST(autocorrelation_is_the_plain_sum_at_any_scale)
{
    double *series = autoregression(0.9, LENGTH, 1), scaled[LENGTH], rho[LENGTH + 1];
    for (size_t i = 0; i < LENGTH; i++)
        scaled[i] = 1e200 * (series[i] + 1000);
    autocorrelation(scaled, LENGTH, rho, LENGTH + 1);
    const double mean = gsl_stats_mean(series, 1, LENGTH);
    for (size_t lag = 0; lag < LENGTH; lag++) {
        double sum = 0;
        for (size_t i = lag; i < LENGTH; i++)
            sum += (series[i] - mean) * (series[i - lag] - mean);
        ck_assert_double_eq_tol(rho[lag], sum / gsl_stats_tss(series, 1, LENGTH), 1e-10);
    }
    ck_assert_double_nan(rho[LENGTH]);
    free(series);
}

START_TEST(a_constant_has_no_autocorrelation)
{
    double rho[2];
    autocorrelation((const double[]){0.1, 0.1, 0.1}, _i, rho, 2);
    ck_assert_double_nan(rho[0]);
}

START_TEST(r_hat_compares_the_variance_between_chains_with_that_within)
{
    const struct estimate first = estimate_mean((const double[]){1, 2, 3, 4}, 4, 0);
    const struct estimate second = estimate_mean((const double[]){2, 4, 6, 8}, 4, 0);
    const struct estimate constant = estimate_mean((const double[]){1, 1}, 2, 0);
    const double within = (5.0 / 3 + 20.0 / 3) / 2, between = 2.5 * 2.5 / 2;
    ck_assert_double_eq_tol(r_hat(&first, &second), sqrt(0.75 + between / within), 1e-12);
    ck_assert_double_nan(r_hat(&constant, &constant));
}

START_TEST(chi_squared_waits_for_five_a_class)
{
    const struct chi_squared test = chi_squared_uniform((const uint64_t[]){5, 10, 15}, 3);
    ck_assert_double_eq_tol(test.statistic, 5, 1e-12);
    ck_assert_double_eq_tol(test.p_value, exp(-2.5), 1e-12);
    ck_assert_double_nan(chi_squared_uniform((const uint64_t[]){4, 5, 5}, 3).p_value);
    ck_assert_double_eq(chi_squared_uniform((const uint64_t[]){1000000000000, 0, 0}, 3).p_value, 0);
}

SUITE(diagnostics)
{
    tcase_add_test(tests, autocorrelation_is_the_plain_sum_at_any_scale);
    tcase_add_loop_test(tests, a_constant_has_no_autocorrelation, 0, 4);
    tcase_add_test(tests, r_hat_compares_the_variance_between_chains_with_that_within);
    tcase_add_test(tests, chi_squared_waits_for_five_a_class);
}
