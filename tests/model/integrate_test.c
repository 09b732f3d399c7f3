#include "base/memory.h"
#include "model/integrate.h"
#include "support/simulate.h"
#include "support/suite.h"
#include "support/table.h"

#include <math.h>

enum { EVALUATIONS = 1 << 21 };

static struct estimate integrate(const char *function, const char *dim, const char *method,
                                 uint64_t seed, uint64_t evaluations)
{
    const struct settings settings =
        settings_from(&integrate_model, "function=%s dim=%s method=%s", function, dim, method);
    struct chain *chain = simulate(settings, seed, evaluations);
    const struct estimate estimate = estimate_named(chain, "integral");
    chain_destroy(chain);
    return estimate;
}

static double variance_of(const struct estimate *estimate)
{
    return estimate->error * estimate->error * (double)estimate->kept;
}

START_TEST(values_and_variances_match_quadrature)
{
    static const char *const methods[] = {"plain", "antithetic", "control"};
    const struct table *table = table_reference("integrals.csv");
    for (size_t row = 0; row < table->rows; row++)
        for (size_t method = 0; method < COUNT_OF(methods); method++) {
            const struct estimate estimate =
                integrate(table_text(table, row, "function"), table_text(table, row, "dim"),
                          methods[method], 1, EVALUATIONS);
            const double exact = table_number(table, row, "exact");
            ck_assert_double_eq_tol(estimate.exact, exact, 1e-9 * exact);
            ck_assert_double_lt(fabs(estimate_deviation(&estimate)), TOLERATED_ERRORS);

            /* A variance has a relative error of sqrt(kurtosis / n). What is left to average goes
             * as y, or as y^2 or y^3 once y is controlled. */
            const bool sine = table_text(table, row, "function")[0] == 's';
            const double power = method != INTEGRATE_CONTROL ? 1 : sine ? 3 : 2;
            const double kurtosis =
                pow(pow(2 * power + 1, 2) / (4 * power + 1), table_number(table, row, "dim"));
            const double tolerance = TOLERATED_ERRORS * hypot(sqrt(kurtosis / EVALUATIONS),
                                                              estimate.tau_error / estimate.tau);
            const double truth = table_number(table, row, text_of("var_%s", methods[method]).chars);
            ck_assert_double_eq_tol(log(variance_of(&estimate)), log(truth), tolerance);
        }
}

START_TEST(antithetic_pairs_have_tau_below_one)
{
    const struct estimate estimate = integrate("exp", "1", "antithetic", 1, EVALUATIONS);
    ck_assert_double_eq_tol(estimate.tau, 0.007824993899 / 0.2420356075,
                            TOLERATED_ERRORS * estimate.tau_error);
}

/* Twice the variance of a pair's mean that no multiple of its mean y explains, by the midpoint
 * rule. */
static double best_variance_of_pairs_in_two_dimensions(void)
{
    enum { POINTS = 500 };
    double f = 0, ff = 0, fy = 0, yy = 0;
    for (int i = 0; i < POINTS; i++)
        for (int j = 0; j < POINTS; j++) {
            const double u = (i + 0.5) / POINTS, v = (j + 0.5) / POINTS;
            const double mean_f = (exp(u * v) + exp((1 - u) * (1 - v))) / 2;
            const double mean_y = (u * v + (1 - u) * (1 - v)) / 2 - 0.25;
            f += mean_f / POINTS / POINTS;
            ff += mean_f * mean_f / POINTS / POINTS;
            fy += mean_f * mean_y / POINTS / POINTS;
            yy += mean_y * mean_y / POINTS / POINTS;
        }
    return 2 * (ff - f * f - fy * fy / yy);
}

START_TEST(both_has_the_best_coefficient_for_pairs)
{
    const struct estimate estimate = integrate("exp", "2", "both", 1, EVALUATIONS);
    ck_assert_double_lt(fabs(estimate_deviation(&estimate)), TOLERATED_ERRORS);
    ck_assert_double_eq_tol(variance_of(&estimate) / best_variance_of_pairs_in_two_dimensions(), 1,
                            0.03);
}

/* In one dimension every pair has the same mean y, so the control varies by rounding at most. */
START_TEST(both_is_antithetic_in_one_dimension)
{
    const struct estimate estimate = integrate("exp", "1", "both", 1, EVALUATIONS);
    ck_assert_double_lt(fabs(estimate_deviation(&estimate)), TOLERATED_ERRORS);
    ck_assert_double_eq_tol(variance_of(&estimate) / 0.007824993899, 1, 0.03);
}

START_TEST(errors_match_the_scatter_between_seeds)
{
    enum { SEEDS = 400 };
    const char *method = integrate_model.parameters[INTEGRATE_METHOD].choices[_i];
    double sum = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const struct estimate estimate = integrate("inverse", "3", method, seed, 10001);
        sum += pow(estimate_deviation(&estimate), 2);
    }
    ck_assert_double_eq_tol(sum / SEEDS, 1, TOLERATED_ERRORS * sqrt(2.0 / SEEDS));
}

SUITE(integrate)
{
    tcase_add_test(tests, values_and_variances_match_quadrature);
    tcase_add_test(tests, antithetic_pairs_have_tau_below_one);
    tcase_add_test(tests, both_has_the_best_coefficient_for_pairs);
    tcase_add_test(tests, both_is_antithetic_in_one_dimension);
    tcase_add_loop_test(tests, errors_match_the_scatter_between_seeds, 0, INTEGRATE_METHODS);
}
