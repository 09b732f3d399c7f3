#include "base/memory.h"
#include "support/command.h"
#include "support/suite.h"
#include "support/table.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>

/* AR(1) series of unit innovations: "slow" has rho = 0.9, and "late" starts far from its mean. */
static void write_series(double *slow, size_t length)
{
    scratch_enter();
    FILE *file = fopen("series.csv", "w");
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    fputs("slow,late\n", file);
    double late = 1e4;
    for (size_t i = 0; i < length; i++) {
        slow[i] = (i ? 0.9 * slow[i - 1] : 0) + gsl_ran_gaussian(rng, 1);
        late = 0.5 * late + gsl_ran_gaussian(rng, 1);
        fprintf(file, "%.17g,%.17g\n", slow[i], late);
    }
    gsl_rng_free(rng);
    ck_assert_int_eq(fclose(file), 0);
}

START_TEST(finds_each_columns_mean_and_tau)
{
    static double slow[100000];
    write_series(slow, COUNT_OF(slow));
    const char *csv = shell_ok("ergodic analyse series.csv");
    assert_contains(csv, "seed,steps,observable,value,error,tau,exact,verdict\n,100000,slow,");
    const struct table *table = table_parse(csv);
    ck_assert_uint_eq(table->rows, 2);
    const double rho[] = {0.9, 0.5};
    for (size_t i = 0; i < COUNT_OF(rho); i++) {
        const double tau = (1 + rho[i]) / (1 - rho[i]), error = 1 / (1 - rho[i]) / sqrt(1e5);
        ck_assert_double_eq_tol(table_number(table, i, "value"), 0, TOLERATED_ERRORS * error);
        ck_assert_double_eq_tol(table_number(table, i, "error"), error, 0.1 * error);
        ck_assert_double_eq_tol(table_number(table, i, "tau"), tau, 0.2 * tau);
        ck_assert_str_eq(table_text(table, i, "verdict"), "ok");
    }
    const char *piped = shell_ok("cat series.csv | ergodic analyse");
    ck_assert_str_eq(piped, csv);
}

START_TEST(lists_the_levels_of_plain_blocking)
{
    enum { DISCARD = 7 };
    double series[1000 + DISCARD], *bins = series + DISCARD;
    write_series(series, COUNT_OF(series));
    const struct table *table = table_parse(
        shell_ok("ergodic analyse series.csv --levels --column slow --discard %d", DISCARD));
    ck_assert_uint_eq(table->rows, 9);
    for (size_t level = 0, n = 1000; level < table->rows; level++, n /= 2) {
        const double variance = gsl_stats_variance(bins, 1, n), error = sqrt(variance / (double)n);
        ck_assert_double_eq(table_number(table, level, "level"), level);
        ck_assert_double_eq(table_number(table, level, "n"), n);
        ck_assert_double_eq_tol(table_number(table, level, "mean"), gsl_stats_mean(bins, 1, n),
                                1e-12);
        ck_assert_double_eq_tol(table_number(table, level, "variance"), variance, 1e-12);
        ck_assert_double_eq_tol(table_number(table, level, "std_err"), error, 1e-12);
        ck_assert_double_eq_tol(table_number(table, level, "std_err_err"),
                                error / sqrt(2 * ((double)n - 1)), 1e-12);
        for (size_t i = 0; i < n / 2; i++)
            bins[i] = (bins[2 * i] + bins[2 * i + 1]) / 2;
    }
}

START_TEST(agrees_with_the_run_that_wrote_the_series)
{
    const struct table *run = table_parse(
        shell_ok("ergodic run walk --seed 1 --steps 20000 --discard 100 --series walk.csv"));
    const struct table *again =
        table_parse(shell_ok("ergodic analyse walk.csv --column x --discard 100"));
    const char *const columns[] = {"steps", "value", "error", "tau"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        ck_assert_double_eq_tol(table_number(again, 0, columns[i]),
                                table_number(run, table_find(run, "observable", "x"), columns[i]),
                                1e-12);
}

START_TEST(prints_a_table_and_keeps_names_as_text)
{
    file_write("data", "=cmd,b\n2,1\n2,3\n");
    const char *table = shell_ok("ergodic analyse data --format table");
    assert_contains(table, "kept  discarded  verdict\n=cmd ");
    const char *csv = shell_ok("ergodic analyse data");
    assert_contains(csv, ",2,'=cmd,2,");
}

START_TEST(prints_no_result_after_bad_input)
{
    static const char *const cases[][2] = {
        {"(seq 5000; echo nan) | ergodic analyse", "standard input: line 5001, column 1"},
        {"seq 5 | ergodic analyse --discard 5", "--discard 5 leaves none of the 5 rows"},
        {"ergodic analyse .", "Is a directory"},
        {"ergodic analyse", "standard input: no data"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct output output = shell("%s", cases[i][0]);
        ck_assert_int_eq(output.status, 2);
        ck_assert_str_eq(output.out, "");
        assert_contains(output.err, cases[i][1]);
    }
}

SUITE(analyse)
{
    tcase_add_test(tests, finds_each_columns_mean_and_tau);
    tcase_add_test(tests, lists_the_levels_of_plain_blocking);
    tcase_add_test(tests, agrees_with_the_run_that_wrote_the_series);
    tcase_add_test(tests, prints_a_table_and_keeps_names_as_text);
    tcase_add_test(tests, prints_no_result_after_bad_input);
}
