/* The scenes of the models other than `ising`. */
#include "support/suite.h"

#include "base/memory.h"
#include "support/tmux.h"

/* Each runs until it pauses, and must then match its patterns. */
static const struct {
    const char *options, *patterns[3];
} endings[] = {
    {"walk --steps 1e5", {"4[78]% accepted  ", "ok: ", "steps to 3σ: [0-9]+, 2σ: [0-9]+"}},
    {"walk --delta 0.01 --steps 1e3", {"δ too small", "(short|drifting): "}},
    {"walk --delta 316 --steps 1e4", {"δ too large"}},
    {"walk --target exponential --lambda 2 --steps 1e5", {"exact 0\\.500", " λ "}},
    {"walk --target bimodal --delta 10 --steps 1e5", {"x² .*=17\\.0.* ok"}},
    {"passage --steps 1e4", {"steps to cross the mean", "t_3 .* ok"}},
    {"cftp --steps 2e4", {"20,000 samples against 1/21", "uniform  χ²"}},
    {"cftp --method shared --steps 1e3", {"biased  χ²", "p1 .* frozen"}},
    {"cftp --method fresh --steps 2e4", {"biased  χ²", "p0 .*=0\\.0698"}},
    {"cftp --method impatient --steps 2e4", {"biased  χ²", "p0 .*=0\\.0913"}},
    {"perfect --size 8 --steps 3e3",
     {"met from -[0-9]+: exact", "τ (1\\.[01]|0\\.[89])", "upper bonds"}},
    {"perfect --size 8 --temp 4 --method sandwich --steps 100", {"upper spins", "exact sample"}},
    {"integrate --steps 1e6",
     {"antithetic  variance ÷ 3[012] ", "control  variance ÷ 6[0-3] ", "=1\\.718"}},
};

START_TEST(shows_what_the_run_has_found)
{
    tmux_start(80, 24, "ergodic %s --speed max --seed 1", endings[_i].options);
    tmux_wait_for("paused");
    for (size_t i = 0; i < COUNT_OF(endings[_i].patterns) && endings[_i].patterns[i]; i++)
        tmux_wait_for_match(endings[_i].patterns[i]);
    tmux_quit();
}

/* Chains that never yield a sample. */
static const char *const endless[][2] = {
    {"cftp --walls bounce", "Every step swaps odd and even"},
    {"cftp --method independent", "Each has its own coins"},
    {"perfect --method sandwich --temp 1 --size 8 --speed max", "Try method cluster"},
};

START_TEST(says_why_there_is_no_sample)
{
    tmux_start(80, 24, "ergodic %s", endless[_i][0]);
    assert_contains(tmux_wait_for(endless[_i][1]), "sample 0");
    tmux_quit();
}

START_TEST(the_walker_shows_each_proposal)
{
    tmux_start(80, 24, "ergodic walk --seed 1 --steps 1");
    tmux_wait_for("paused");
    tmux_wait_for_match("±δ .*●");
    tmux_keys("Enter");
    tmux_type("1e6\r.");
    tmux_wait_for("step 2");
    tmux_wait_for_match("^p   0%(◂(·)+●| *●(·)+▸)");
    tmux_quit();
}

START_TEST(coupling_from_the_past_goes_back_and_ends_at_time_zero)
{
    tmux_start(80, 24, "ergodic cftp --states 4 --seed 1");
    tmux_wait_for("4 walkers from time -2");
    tmux_wait_for("4 walkers from time -4");
    tmux_wait_for("All have met. The sample at time 0");
    tmux_keys("Right");
    tmux_wait_for("‹ independent ›");
    tmux_quit();
}

START_TEST(a_coupling_that_is_not_monotone_is_refused)
{
    tmux_start(80, 24, "ergodic perfect --g -1");
    tmux_wait_for("upper bonds");
    tmux_keys("Down Down Right");
    tmux_wait_for("needs --method sandwich");
    tmux_keys("Escape");
    tmux_wait_for_match("▸ h .* 0\\.000");
    tmux_quit();
}

START_TEST(a_scan_names_the_best_step_and_opens_its_points)
{
    tmux_start(80, 24, "ergodic walk --delta 0.5,1,4,16,64 --steps 1e5 --seed 1");
    tmux_wait_for("scan done");
    tmux_wait_for("τ of x against δ");
    tmux_wait_for("best δ = 4,");
    tmux_keys("Right Enter");
    tmux_wait_for("accepted");
    tmux_wait_for_match("▸ δ .* 16 ");
    tmux_keys("Escape");
    tmux_wait_for("scan done");
    tmux_quit();
}

/* At T = 3 Wolff's tau is over 100 clusters, but 1.2 sweeps; that of Metropolis is 2. */
START_TEST(a_scan_compares_algorithms_by_their_work)
{
    tmux_start(80, 24, "ergodic ising --temp 3 --algorithm metropolis,wolff --steps 2e5 --seed 1");
    tmux_wait_for("scan done");
    tmux_wait_for("in sweeps' work");
    tmux_wait_for_match("best wolff, with τ (0\\.9|1\\.)");
    tmux_quit();
}

START_TEST(a_histogram_leaves_out_the_transient)
{
    tmux_start(80, 24,
               "(yes 1e3 | head -n 16; yes '0 1 1' | tr ' ' '\\n' | head -n 240) | ergodic analyse "
               "--live");
    tmux_wait_for("ended at row 256");
    tmux_wait_for("240 rows");
    tmux_quit();
}

START_TEST(a_scan_has_a_curve_for_each_size)
{
    tmux_start(80, 24, "ergodic ising --temp 1.5:3.5:0.1 --size 8,16,32 --steps 1e3");
    tmux_wait_for("scan done");
    tmux_keys("o o o");
    assert_contains(
        tmux_wait_for_match("heat capacity against T .*exact .*size 8 .*size 16 .*size 32"), "Tc");
    tmux_quit();
}

START_TEST(s_scans_the_chosen_control)
{
    tmux_start(80, 24, "ergodic");
    tmux_wait_for("Metropolis");
    tmux_keys("Down Down s");
    tmux_wait_for("energy against h");
    tmux_keys("s");
    tmux_wait_for("Metropolis");
    tmux_quit();
}

START_TEST(a_pipe_is_analysed_while_it_is_written)
{
    shell_ok("mkfifo more");
    tmux_start(80, 24, "(echo a b; seq 100 | sed 's/$/ 7/'; cat more) | ergodic analyse --live");
    tmux_wait_for("row 100");
    tmux_wait_for("frozen: "); /* and not the counter in the first column */
    tmux_keys("Up");
    tmux_wait_for("drifting: ");
    shell_ok("echo 101 7 >more");
    tmux_wait_for("ended at row 101");
    tmux_keys("z");
    assert_contains(tmux_wait_for("has ended"), "drifting: ");
    tmux_quit();
}

START_TEST(a_bad_row_in_a_pipe_is_shown_and_fails_the_command)
{
    tmux_start(80, 24, "(seq 50; echo nan) | ergodic analyse --live");
    tmux_wait_for("line 51, column 1");
    tmux_keys("q");
    ck_assert_int_eq(tmux_wait_for_exit(), 2);
}

SUITE(model_scenes)
{
    tcase_add_loop_test(tests, shows_what_the_run_has_found, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, says_why_there_is_no_sample, 0, COUNT_OF(endless));
    tcase_add_test(tests, the_walker_shows_each_proposal);
    tcase_add_test(tests, coupling_from_the_past_goes_back_and_ends_at_time_zero);
    tcase_add_test(tests, a_coupling_that_is_not_monotone_is_refused);
    tcase_add_test(tests, a_scan_names_the_best_step_and_opens_its_points);
    tcase_add_test(tests, a_scan_compares_algorithms_by_their_work);
    tcase_add_test(tests, a_histogram_leaves_out_the_transient);
    tcase_add_test(tests, a_scan_has_a_curve_for_each_size);
    tcase_add_test(tests, s_scans_the_chosen_control);
    tcase_add_test(tests, a_pipe_is_analysed_while_it_is_written);
    tcase_add_test(tests, a_bad_row_in_a_pipe_is_shown_and_fails_the_command);
}
