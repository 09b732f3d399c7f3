#include "base/memory.h"
#include "base/text.h"
#include "model/models.h"
#include "support/command.h"
#include "support/suite.h"
#include "support/table.h"
#include "support/tmux.h"

#include <signal.h>
#include <unistd.h>

#define SCAN "ergodic run ising --temp 1.5:3:0.5 --size 4,16,6 --seed 1,2 --steps 300"

START_TEST(csv_has_the_documented_columns_and_right_values)
{
    const char *csv = shell_ok("ergodic run ising --size 2 --temp 2.4 --steps 1e5 --seed 1");
    const char header[] = "temp,g,field,size,algorithm,order,start,"
                          "seed,steps,observable,value,error,tau,exact,verdict\n"
                          "2.4,1,0,2,metropolis,checkerboard,cold,1,100000,energy,";
    ck_assert_mem_eq(csv, header, sizeof header - 1);
    const struct table *table = table_parse(csv);
    ck_assert_uint_eq(table->rows, 7);
    const double truth = -1.643567;
    ck_assert_double_eq_tol(table_number(table, 0, "exact"), truth, 1e-6);
    ck_assert_double_eq_tol(table_number(table, 0, "value"), truth,
                            TOLERATED_ERRORS * table_number(table, 0, "error"));
}

START_TEST(several_observables_can_be_chosen)
{
    ck_assert_str_eq(shell_ok("ergodic run walk --steps 99 --observable f,x | cut -d, -f9"),
                     "observable\nx\nf\n");
    assert_contains(shell("ergodic run walk --observable x,y").err, "not 'y'");
}

START_TEST(a_table_says_what_was_discarded)
{
    assert_contains(shell_ok("ergodic run walk --start 1e3 --steps 1e4 --seed 1 --format table"),
                    "Discarded as a transient: 1,");
}

START_TEST(one_step_is_never_trusted)
{
    for (const struct model *const *model = models; *model; model++) {
        const char *csv = shell_ok("ergodic run %s --steps 1", (*model)->name);
        ck_assert(!strstr(csv, "nan") && !strstr(csv, "inf"));
        const struct table *table = table_parse(csv);
        ck_assert_uint_gt(table->rows, 0);
        for (size_t row = 0; row < table->rows; row++)
            ck_assert_str_eq(table_text(table, row, "verdict"), "short");
    }
}

START_TEST(a_fresh_seed_is_reported_and_repeats_the_run)
{
    const char *first = shell_ok("ergodic run walk --steps 100");
    const char *seed = table_text(table_parse(first), 0, "seed");
    ck_assert_str_eq(shell_ok("ergodic run walk --steps 100 --seed %s", seed), first);
    ck_assert_str_ne(shell_ok("ergodic run walk --steps 100"), first);
}

START_TEST(a_row_does_not_depend_on_its_scan)
{
    const char *scan =
        shell_ok("ergodic run ising --temp 1.5:3.5:0.1 --size 4,6 --seed 5 --steps 50");
    const char *alone = shell_ok("ergodic run ising --temp 1.8 --size 6 --seed 5 --steps 50");
    assert_contains(scan, strchr(alone, '\n'));
}

START_TEST(threads_change_nothing)
{
    const char *csv = shell_ok(SCAN " --threads 1");
    ck_assert_uint_eq(table_parse(csv)->rows, 4 * 3 * 2 * 7);
    ck_assert(strcmp(shell_ok(SCAN " --threads 2"), csv) == 0);
    ck_assert(strcmp(shell_ok(SCAN " --threads 100"), csv) == 0);
    shell_ok(SCAN " --format table --threads 1 >one && " SCAN
                  " --format table --threads 5 | cmp one");
}

START_TEST(a_scan_may_be_longer_than_what_is_kept_waiting)
{
    shell_ok("seq 20000 >seeds; ergodic run integrate --seed 1:20000 --steps 1 --threads 3 |"
             "sed 1d | cut -d , -f 4 | cmp seeds");
}

START_TEST(shards_make_up_the_scan)
{
    static const int counts[] = {1, 5, 30};
    shell_ok(SCAN " | sed 1d | sort >whole");
    shell_ok("export HOME=$PWD; seq %d | parallel " SCAN " --shard {}/%d '>' part-{}.csv",
             counts[_i], counts[_i]);
    shell_ok("tail -q -n +2 part-*.csv | sort | cmp whole");
    const size_t combinations = table_parse(file_read("part-1.csv"))->rows / 7;
    ck_assert(combinations == 24 / (size_t)counts[_i] ||
              combinations == 24 / (size_t)counts[_i] + 1);
}

START_TEST(an_idle_parameter_is_empty_and_repeats_no_row)
{
    const char *rows = shell_ok("ergodic run walk --target normal,exponential --sigma 1,2 "
                                "--lambda 3,4 --steps 9 --observable x | cut -d , -f 1,3,4,9");
    ck_assert_str_eq(rows, "target,sigma,lambda,observable\n"
                           "normal,1,,x\nnormal,2,,x\nexponential,,3,x\nexponential,,4,x\n");
}

START_TEST(nothing_runs_if_any_combination_is_refused)
{
    const struct output output = shell("ergodic run cftp --walls hold,bounce");
    ck_assert_int_eq(output.status, 2);
    ck_assert_str_eq(output.out, "");
}

START_TEST(the_series_holds_every_step_exactly)
{
    const struct table *results =
        table_parse(shell_ok("ergodic run walk --steps 3000 --discard 0 --series s.csv"));
    const struct table *series = table_parse(file_read("s.csv"));
    ck_assert_uint_eq(series->rows, 3000);
    double sum = 0;
    for (size_t row = 0; row < series->rows; row++) {
        const double x = table_number(series, row, "x");
        if (table_number(series, row, "x2") != x * x)
            ck_abort_msg("row %zu has lost digits", row);
        sum += x;
    }
    ck_assert_double_eq_tol(table_number(results, 0, "value"), sum / 3000, 1e-12);
    ck_assert_str_eq(shell_ok("ergodic run ising --temp 0 --steps 1 --series - | cut -d , -f 1-3"),
                     "energy,magnetisation,order\n-2,1,1\n");
}

START_TEST(the_series_overwrites_nothing)
{
    file_write("s.csv", "precious");
    const struct output output = shell("ergodic run walk --steps 9 --series s.csv");
    ck_assert_int_eq(output.status, 2);
    assert_contains(output.err, "never overwrites");
    ck_assert_str_eq(file_read("s.csv"), "precious");
    ck_assert_int_ne(shell("ergodic walk --series unused.csv").status, 0);
    shell_ok("test ! -e unused.csv");
}

START_TEST(plots_record_the_command_that_repeats_them)
{
    shell_ok(
        "ergodic run ising --temp 2:3:0.25 --size 4,6 --steps 99 --observable energy --plot a/b");
    shell_ok(
        "mkdir again; cd again; $(grep -m 1 -o 'ergodic run .* --plot [.]' ../a/b/energy.gp) &&"
        "cmp energy.csv ../a/b/energy.csv && test ! -e order.csv");
    shell_ok("ergodic run walk --delta 1,2 --steps 99 --view tau --observable x --plot . &&"
             "test -s tau-x.csv");
    shell_ok("ergodic run perfect --size 4 --steps 99 --observable order --plot . &&"
             "test -s binning-order.csv && ls lattice*");
}

static const char *const failures[][2] = {
    {"ergodic run walk --steps 1e15 >/dev/full", "No space left"},
    {"ergodic run walk --steps 1e15 --format table >/dev/full", "No space left"},
    {"ergodic run walk --steps 1e15 --series /dev/full", "No space left"},
    {"ergodic --help >/dev/full", "No space left"},
    {"ergodic run walk --steps 1e15 --series missing/s.csv", "missing/s.csv"},
    {"touch file; ergodic run walk --steps 1e15 --plot file/plots", "Not a directory"},
    {"mkfifo pipe; trap '' PIPE; head -1 pipe & ergodic run walk --steps 1e15 --series - >pipe",
     "Broken pipe"},
};

START_TEST(a_failed_write_ends_the_run_at_once)
{
    const struct output output = shell("%s", failures[_i][0]);
    ck_assert_int_eq(output.status, 1);
    assert_contains(output.err, failures[_i][1]);
}

START_TEST(a_disk_that_fills_leaves_whole_rows)
{
    const struct output output = shell("ulimit -f 500; ergodic run walk --steps 1e15 --series s");
    ck_assert_int_eq(output.status, 1);
    const char *series = file_read("s");
    ck_assert_uint_gt(table_parse(series)->rows, 0);
    ck_assert_int_eq(series[strlen(series) - 1], '\n');
}

START_TEST(a_read_only_folder_is_found_before_the_run)
{
    /* Root may write in any folder but those of the kernel. */
    shell_ok("mkdir locked; chmod a-w locked");
    const char *folder = geteuid() == 0 ? "/proc" : "locked";
    static const char *const outputs[] = {"--plot", "--series"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const struct output output =
            shell("ergodic run walk --steps 1e15 %s %s/new", outputs[i], folder);
        ck_assert_int_eq(output.status, 1);
        assert_contains(output.err, folder);
    }
}

START_TEST(too_little_memory_is_reported_after_the_rows_before)
{
    /* AddressSanitizer cannot start under a limit, but has one of its own. */
    const struct output output =
        shell("if ASAN_OPTIONS=help=1 ergodic --version 2>&1 | grep -q Sanitizer; then\n"
              "export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=30\n"
              "else ulimit -v 60000; fi\n"
              "ergodic run ising --algorithm swendsen-wang --size 8,8192 --steps 1 --threads 1");
    ck_assert_int_eq(output.status, 1);
    assert_contains(output.err, "at --size 8192: too little memory");
    ck_assert_uint_eq(table_parse(output.out)->rows, 7);
}

START_TEST(a_closed_pipe_ends_it_quietly)
{
    const struct output output =
        shell("env --default-signal=PIPE ergodic run walk --seed 1:1e6 --steps 1e5 | head -2");
    ck_assert_uint_eq(table_parse(output.out)->rows, 1);
    ck_assert_str_eq(output.err, "");
}

START_TEST(a_decimal_comma_locale_changes_nothing)
{
    file_write("characters", "CHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    file_write("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\n"
                         "END LC_NUMERIC\n");
    shell("localedef -c -f ./characters -i ./source ./comma"); /* which misses the other parts */
    const char *comma = "env -u LC_ALL LANG=C LOCPATH=$PWD LC_NUMERIC=comma";
    ck_assert_str_eq(shell_ok("%s printf %%.1f 2", comma), "2,0");
    const char *command = "ergodic run ising --temp 2.269 --size 4 --steps 99 --seed 1";
    ck_assert_str_eq(shell_ok("%s %s", comma, command), shell_ok("%s", command));
}

START_TEST(a_terminal_gets_a_table_that_fits)
{
    tmux_start(80, 24,
               "ergodic run ising --algorithm wolff --size 4 --temp 2.5 --steps 1e4 --seed 1");
    ck_assert_int_eq(tmux_wait_for_exit(), 0);
    tmux_wait_for_match("^ising: temp 2.5, g 1, field 0, size 4, algorithm wolff");
    tmux_wait_for_match(
        "^energy +-1\\.[0-9]{2,4} +0\\.[0-9]+ +[0-9.]+ +-1\\.[0-9]+ +[-+][0-9.]+ +ok$");
    tmux_wait_for_match("tau is [0-9.]+ sweeps of work; [0-9.,M]+ independent samples/s");

    tmux_start(80, 24, "ergodic run ising --temp 2,tc --size 4,6 --steps 1e4 --observable energy");
    ck_assert_int_eq(tmux_wait_for_exit(), 0);
    tmux_wait_for_match("^temp +size +value +error +tau +exact +off by +verdict +indep/s$");
    tmux_wait_for_match("^2.269185  6 +-1\\.");
}

START_TEST(ctrl_c_keeps_the_rows_that_were_finished)
{
    /* The small lattice is done long before the bar appears, but waits behind the large one. */
    tmux_start(80, 24,
               "exec ergodic run ising --size 4096,2 --steps 2e4 --order random --threads 2 "
               "--observable energy >rows.csv 2>/dev/tty");
    tmux_wait_for_match("^ising \\[[-#]+\\] +[0-9]+%  [0-9,]+ [a-z]+ left$");
    tmux_keys("C-c");
    tmux_wait_for_shell("grep -q ,energy, rows.csv");
    const struct table *table = table_parse(file_read("rows.csv"));
    ck_assert_uint_eq(table->rows, 1);
    ck_assert_str_eq(table_text(table, 0, "size"), "2");
}

START_TEST(a_signal_is_passed_on)
{
    const struct output output = shell("ergodic run walk --steps 1e15 --series s >/dev/null &\n"
                                       "until test -s s; do sleep 0.01; done; kill $!; wait $!");
    ck_assert_int_eq(output.status, 128 + SIGTERM);
}

SUITE(run)
{
    tcase_add_test(tests, csv_has_the_documented_columns_and_right_values);
    tcase_add_test(tests, several_observables_can_be_chosen);
    tcase_add_test(tests, a_table_says_what_was_discarded);
    tcase_add_test(tests, one_step_is_never_trusted);
    tcase_add_test(tests, a_fresh_seed_is_reported_and_repeats_the_run);
    tcase_add_test(tests, a_row_does_not_depend_on_its_scan);
    tcase_add_test(tests, threads_change_nothing);
    tcase_add_test(tests, a_scan_may_be_longer_than_what_is_kept_waiting);
    tcase_add_loop_test(tests, shards_make_up_the_scan, 0, 3);
    tcase_add_test(tests, an_idle_parameter_is_empty_and_repeats_no_row);
    tcase_add_test(tests, nothing_runs_if_any_combination_is_refused);
    tcase_add_test(tests, the_series_holds_every_step_exactly);
    tcase_add_test(tests, the_series_overwrites_nothing);
    tcase_add_test(tests, plots_record_the_command_that_repeats_them);
    tcase_add_loop_test(tests, a_failed_write_ends_the_run_at_once, 0, COUNT_OF(failures));
    tcase_add_test(tests, a_disk_that_fills_leaves_whole_rows);
    tcase_add_test(tests, a_read_only_folder_is_found_before_the_run);
    tcase_add_test(tests, too_little_memory_is_reported_after_the_rows_before);
    tcase_add_test(tests, a_closed_pipe_ends_it_quietly);
    tcase_add_test(tests, a_decimal_comma_locale_changes_nothing);
    tcase_add_test(tests, a_terminal_gets_a_table_that_fits);
    tcase_add_test(tests, ctrl_c_keeps_the_rows_that_were_finished);
    tcase_add_test(tests, a_signal_is_passed_on);
}
