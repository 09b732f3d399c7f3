#include "support/suite.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/tmux.h"

#include <stdlib.h>

/* Returns the screen once it has paused by itself. */
static const char *run_for(int steps, const char *options)
{
    tmux_start(80, 24, "NO_COLOR=1 ergodic ising --seed 1 --speed max --steps %d %s", steps,
               options);
    tmux_wait_for("paused");
    return tmux_wait_until_still();
}

static int count_of(const char *screen, const char *glyph)
{
    int count = 0;
    for (; (screen = strstr(screen, glyph)); screen++)
        count++;
    return count;
}

START_TEST(opens_on_a_lattice_that_fills_its_panel)
{
    tmux_start(_i ? 200 : 80, _i ? 50 : 24, "ergodic");
    tmux_wait_for(_i ? "80×80 Metropolis" : "32×32 Metropolis");
    const char *screen = tmux_wait_for_match("sweep [1-9][0-9]");
    tmux_wait_for_match("▸ T .* 2\\.269");
    static const char *const parts[] = {"energy", "magnet", "heat cap", "binning", "q quit"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(screen, parts[i]);
    tmux_quit();
}

START_TEST(shows_the_numbers_that_run_prints)
{
    const char *screen = run_for(20000, "--size 16 --temp 2.4 --start cold");
    char *error;
    const double value =
        strtod(shell_ok("ergodic run ising --seed 1 --steps 20000 --size 16 --temp 2.4 "
                        "--observable energy | tail -n 1 | cut -d, -f11,12"),
               &error);
    const double spread = strtod(error + 1, NULL);
    assert_contains(screen, text_of("energy %s ± %s", text_rounded(value, spread).chars,
                                    text_rounded(spread, spread).chars)
                                .chars);
    assert_contains(screen, "ok: ");
    tmux_quit();
}

START_TEST(a_cold_lattice_is_drawn_whole_and_is_frozen)
{
    const char *screen = run_for(100, "--temp 0 --start cold --size 8");
    ck_assert_int_eq(count_of(screen, "█"), 32 * 16);
    assert_contains(screen, "frozen: the series never changed");
    tmux_quit();
}

START_TEST(a_trapped_sign_is_stuck_and_not_thermalised)
{
    const char *screen = run_for(10000, "--temp 1.5 --start cold --observable magnetisation");
    assert_contains(screen, "stuck: ");
    ck_assert(!strstr(screen, "thermalised at"));
    tmux_quit();
}

START_TEST(a_slider_keeps_the_spins_and_restarts_the_averages)
{
    run_for(100, "--temp 0 --start cold");
    tmux_keys("Right");
    tmux_wait_for_match("▸ T .* 0\\.0[1-9]");
    tmux_keys("Enter");
    tmux_type("12.5\r");
    const char *screen = tmux_wait_for_match("▸ T .* 12\\.500");
    ck_assert_int_eq(count_of(screen, "█"), 32 * 16);
    assert_contains(screen, "sweep 100");
    assert_contains(screen, "too few sweeps");
    tmux_keys(". . . .");
    ck_assert_int_lt(count_of(tmux_wait_for("sweep 104"), "█"), 32 * 16 / 2);
    tmux_quit();
}

START_TEST(a_bad_value_is_refused_and_changes_nothing)
{
    run_for(10, "--temp 3");
    tmux_keys("Enter");
    tmux_type("-1\r");
    tmux_wait_for("--temp takes a number from 0");
    tmux_wait_for_match("▸ T .* 3\\.000");
    tmux_quit();
}

START_TEST(the_critical_temperature_follows_the_coupling)
{
    run_for(10, "--g -2 --temp 1");
    tmux_keys("Enter");
    tmux_type("tc\r");
    tmux_wait_for_match("▸ T .* 4\\.538");
    tmux_quit();
}

START_TEST(scenes_keep_their_state_and_r_and_z_start_afresh)
{
    run_for(500, "--temp 4");
    tmux_keys("2");
    tmux_wait_for("accepted");
    tmux_keys("1");
    assert_contains(tmux_wait_for("sweep 500"), "ok: ");
    tmux_keys("z");
    assert_contains(tmux_wait_for("too few sweeps"), "sweep 500");
    tmux_keys("r c");
    assert_contains(tmux_wait_for("--seed 2"), "sweep 0");
    tmux_quit();
}

START_TEST(the_slowest_speed_explains_each_attempt)
{
    tmux_start(80, 24, "ergodic ising --temp 2 --start cold --size 8 --seed 1");
    tmux_wait_for("sweeps/s");
    tmux_keys("- - - - - - - - - -");
    tmux_wait_for("1 move/s");
    tmux_keys("Space r .");
    tmux_wait_for_match("ΔE \\+8  p 0\\.018  (kept|flipped|passed)"); /* exp(-8 / 2) */
    tmux_quit();
}

START_TEST(a_cluster_is_seen_growing)
{
    tmux_start(
        80, 24,
        "NO_COLOR=1 ergodic ising --algorithm wolff --temp 1 --start cold --speed 0.02 --seed 1");
    const int early = count_of(tmux_wait_for("▒"), "▒");
    tmux_wait_for("▒▒▒▒▒▒▒▒");
    tmux_keys("Space");
    const char *screen = tmux_wait_for("paused");
    ck_assert_int_gt(count_of(screen, "▒"), early);
    assert_contains(screen, "cluster 0");
    tmux_quit();
}

START_TEST(a_large_lattice_is_zoomed_and_panned)
{
    assert_contains(run_for(1, "--size 256"), "8×8 blocks");
    tmux_keys("]");
    tmux_wait_for("4×4 blocks  from 64,64");
    tmux_keys("D W");
    tmux_wait_for("from 96,32");
    tmux_keys("[");
    tmux_wait_for("8×8 blocks");
    tmux_quit();
}

START_TEST(the_mouse_paints_drags_and_chooses)
{
    run_for(10, "--temp 0 --start cold");
    tmux_mouse(TMUX_RIGHT_PRESS, (struct place){5, 5});
    tmux_mouse(TMUX_RIGHT_DRAG, (struct place){14, 5});
    tmux_mouse(TMUX_RELEASE, (struct place){14, 5});
    tmux_wait_for("│████          ████");

    const struct place slider = tmux_find("▸ T");
    tmux_mouse(TMUX_PRESS, (struct place){12, slider.y});
    tmux_mouse(TMUX_DRAG, (struct place){70, 3});
    tmux_mouse(TMUX_RELEASE, (struct place){70, 3});
    tmux_wait_for_match("▸ T .* 10\\.000");
    tmux_mouse(TMUX_WHEEL_DOWN, (struct place){12, slider.y + 1});
    tmux_wait_for_match("▸ g .* 0\\.9");
    tmux_click(tmux_find("CFTP"));
    tmux_wait_for("21 walkers");
    tmux_quit();
}

START_TEST(one_panel_takes_the_screen)
{
    run_for(1000, "--temp 4");
    tmux_keys("o w");
    tmux_wait_for("autocorrelation ρ(t) of magnetisation");
    tmux_keys("f");
    tmux_wait_until_gone("autocorrelation");
    tmux_keys("w");
    tmux_wait_for_match("^ magnetisation .*exact");
    tmux_keys("Escape");
    tmux_wait_for("32×32 Metropolis");
    tmux_quit();
}

START_TEST(two_starts_agree_only_where_they_should)
{
    const char *screen = run_for(5000, "--temp 3 --versus start=cold");
    assert_contains(screen, "┌ hot");
    assert_contains(screen, "┌ cold");
    tmux_wait_for_match("R-hat (1\\.00|0\\.99).: they agree");
    tmux_keys("v");
    tmux_wait_for("16×16 Metropolis");
    tmux_quit();

    assert_contains(run_for(100, "--size 256 --versus start=cold --observable order"),
                    "do not agree");
    tmux_quit();
}

START_TEST(two_lattices_of_twenty_show_every_spin)
{
    ck_assert_int_eq(count_of(run_for(20, "--size 20 --temp 0 --start cold --versus g=2"), "█"),
                     2 * 20 * 10);
    tmux_quit();
}

START_TEST(v_asks_for_the_other_value_and_sliders_move_both)
{
    run_for(10, "--temp 2");
    tmux_keys("v");
    tmux_wait_for("compare with T =");
    tmux_type("3\r");
    ck_assert(!strstr(tmux_wait_for("┌ T = 3"), "R-hat"));
    tmux_keys("Down Enter");
    tmux_type("0.5\rc");
    assert_contains(tmux_wait_for("--versus temp=3"), "--g 0.5");
    tmux_quit();
}

START_TEST(a_swinging_field_draws_a_loop)
{
    tmux_start(80, 24, "ergodic ising --temp 1.8 --field 0.5 --swing field=-0.5:0.5 --speed 100");
    tmux_wait_for_match("magnetisation .* rising .* falling");
    tmux_wait_for_match("▸ h .* -0\\.[0-9]");
    tmux_keys("a");
    tmux_wait_for("binning");
    tmux_quit();
}

START_TEST(the_command_opens_the_same_screen)
{
    const char *before = run_for(300, "--temp 2.5 --size 12x10 --algorithm heatbath");
    tmux_keys("c");
    const char *command = strstr(tmux_wait_for("ergodic ising"), "ergodic ising");
    char *line = strdup(command);
    for (char *end = line; (end = strchr(end, '\n'));)
        *end = ' ';
    tmux_quit();
    tmux_start(80, 24, "NO_COLOR=1 %s", line);
    free(line);
    tmux_wait_for("paused");
    ck_assert_str_eq(tmux_wait_until_still(), before);
    tmux_quit();
}

START_TEST(exports_overwrite_nothing)
{
    file_write("ergodic-ising.csv", "mine");
    run_for(300, "--size 16");
    tmux_keys("e");
    tmux_wait_for("saved ergodic-ising-2.csv");
    tmux_quit();
    ck_assert_str_eq(file_read("ergodic-ising.csv"), "mine");
    assert_contains(file_read("ergodic-ising-2.gp"), "ergodic ising --size 16");
    shell_ok("test $(grep -c '^1,1,.*,sweep,energy,' ergodic-ising-2.csv) = 300");
    shell_ok("test -s ergodic-ising-2.png && test -s ergodic-ising-lattice.png");
}

SUITE(ising_scene)
{
    tcase_add_loop_test(tests, opens_on_a_lattice_that_fills_its_panel, 0, 2);
    tcase_add_test(tests, shows_the_numbers_that_run_prints);
    tcase_add_test(tests, a_cold_lattice_is_drawn_whole_and_is_frozen);
    tcase_add_test(tests, a_trapped_sign_is_stuck_and_not_thermalised);
    tcase_add_test(tests, a_slider_keeps_the_spins_and_restarts_the_averages);
    tcase_add_test(tests, a_bad_value_is_refused_and_changes_nothing);
    tcase_add_test(tests, the_critical_temperature_follows_the_coupling);
    tcase_add_test(tests, scenes_keep_their_state_and_r_and_z_start_afresh);
    tcase_add_test(tests, the_slowest_speed_explains_each_attempt);
    tcase_add_test(tests, a_cluster_is_seen_growing);
    tcase_add_test(tests, a_large_lattice_is_zoomed_and_panned);
    tcase_add_test(tests, the_mouse_paints_drags_and_chooses);
    tcase_add_test(tests, one_panel_takes_the_screen);
    tcase_add_test(tests, two_starts_agree_only_where_they_should);
    tcase_add_test(tests, two_lattices_of_twenty_show_every_spin);
    tcase_add_test(tests, v_asks_for_the_other_value_and_sliders_move_both);
    tcase_add_test(tests, a_swinging_field_draws_a_loop);
    tcase_add_test(tests, the_command_opens_the_same_screen);
    tcase_add_test(tests, exports_overwrite_nothing);
}
