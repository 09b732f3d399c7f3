#include "support/command.h"
#include "support/suite.h"
#include "support/table.h"

#include <math.h>

static const struct table *figure(int number)
{
    return table_parse(shell_ok("cat out/figure-%d-*.csv", number));
}

/* The row of the point at `x` on the first curve with this label in a panel. */
static size_t point_at(const struct table *table, int panel, const char *label, double x)
{
    for (size_t row = 0; row < table->rows; row++)
        if (fabs(table_number(table, row, "x") / x - 1) < 1e-6 &&
            table_number(table, row, "panel") == panel &&
            strncmp(table_text(table, row, "label"), label, strlen(label)) == 0)
            return row;
    ck_abort_msg("no point of '%s' at %g in panel %d", label, x, panel);
    return 0;
}

static void assert_point(const struct table *table, size_t row, double truth)
{
    ck_assert_double_eq_tol(table_number(table, row, "y"), truth,
                            TOLERATED_ERRORS * table_number(table, row, "error"));
}

static void assert_claim(const char *out, const char *words, const char *holds)
{
    const char *line = strstr(out, words);
    ck_assert_msg(line, "no '%s' in: %.3000s", words, out);
    const char *end = strchr(line, '\n');
    ck_assert_msg(strncmp(end - strlen(holds), holds, strlen(holds)) == 0, "%.100s", line);
}

START_TEST(the_quick_study_draws_nine_right_figures_and_judges_the_claims)
{
    const char *out = shell_ok("ergodic study out --quick --seed 1");
    for (int number = 1; number <= 9; number++)
        shell_ok("test -s out/figure-%d-*.gp && head -c 4 out/figure-%d-*.png | grep -q PNG",
                 number, number);

    const struct table *taus = figure(4), *ising = figure(8), *integrals = figure(9);
    assert_point(taus, point_at(taus, 1, "σ = 10", sqrt(1000)), 3.798);
    assert_point(taus, point_at(taus, 4, "λ = 1", 10), 26.64);
    for (int panel = 1; panel <= 2; panel++) {
        const double exact = table_number(ising, point_at(ising, panel, "exact", 3), "y");
        assert_point(ising, point_at(ising, panel, "Metropolis", 3), exact);
        assert_point(ising, point_at(ising, panel, "heat bath", 3), exact);
    }
    assert_point(integrals, point_at(integrals, 1, "antithetic", 256000), M_LN2);
    assert_point(integrals, point_at(integrals, 4, "plain", 256000), 1.000985193);

    size_t temperatures = 0;
    for (size_t row = 0; row < ising->rows; row++)
        temperatures += table_number(ising, row, "panel") == 1 &&
                        strcmp(table_text(ising, row, "label"), "Metropolis") == 0;
    ck_assert_uint_eq(temperatures, 46);

    assert_claim(out, "the binned error levels off", " yes");
    assert_claim(out, "tau is least at delta", " no");
    assert_claim(out, "f1 = 0.5628", " no");
    assert_claim(out, "c has false peaks", " yes");
    assert_claim(out, "the energy's tau falls below 1", " no");
    assert_claim(out, "binning gives no error for c", " no");
    assert_claim(out, "antithetic and control are alike", " yes");
}

/* On this PATH there is no gnuplot, which leaves the data and the scripts. */
START_TEST(a_second_study_on_other_threads_is_the_same_and_overwrites_nothing)
{
    const char *study = "PATH=/nonexistent '" BUILD_DIR "/ergodic' study out --quick --seed 2";
    const char *first = shell_ok("%s --threads 1", study);
    shell_ok("cp -R out first");
    const char *second = shell_ok("%s --threads 3", study);
    ck_assert_str_eq(strstr(first, "Seed 2"), strstr(second, "Seed 2"));
    shell_ok(
        "cd first && test $(ls | wc -l) = 18 && for file in *; do cmp $file ../out/$file || "
        "exit; done && for file in *.csv; do cmp $file ../out/${file%%.csv}-2.csv || exit; done");
}

/* The limit on processor time is far too short for the study itself. */
START_TEST(a_folder_that_cannot_be_written_is_reported_before_the_work)
{
    file_write("taken", "mine");
    const struct output output = shell("ulimit -t 2; ergodic study taken/figures");
    ck_assert_int_eq(output.status, 1);
    assert_contains(output.err, "taken/figures");
    ck_assert_str_eq(file_read("taken"), "mine");
}

SUITE(study)
{
    tcase_add_test(tests, the_quick_study_draws_nine_right_figures_and_judges_the_claims);
    tcase_add_test(tests, a_second_study_on_other_threads_is_the_same_and_overwrites_nothing);
    tcase_add_test(tests, a_folder_that_cannot_be_written_is_reported_before_the_work);
}
