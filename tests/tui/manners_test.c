/* The program when it is resized, suspended, killed, cut off or behind a bad link. */
#include "support/suite.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/remote.h"
#include "support/tmux.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>

#define MODES "#{alternate_on}#{cursor_flag}#{mouse_any_flag}#{mouse_button_flag}#{mouse_sgr_flag}"
#define ENTERED "10111"
#define LEFT "01000"

/* Whatever the terminal still sends would have been typed at the shell's prompt. */
#define KEEP_LEFTOVERS "stty raw min 0 time 5; cat >leftovers"

static const struct connection SLOW = {.rate = 32000, .delay = 0.05};

static const char *pause_program(void)
{
    tmux_wait_for("sweep");
    tmux_keys("Space");
    tmux_wait_for("paused");
    return tmux_wait_until_still();
}

static void await(struct remote *remote, const char *text)
{
    ck_assert_msg(isfinite(remote_await(remote, text, true)), "no '%s' in: %.3000s", text,
                  remote->emulator.screen);
}

START_TEST(resizing_leaves_the_simulation_untouched)
{
    tmux_start(80, 24, "tty >tty; ergodic --size 32");
    const char *before = pause_program();
    shell_ok("for rows in 1 2 3 7 12 23 60 300; do for columns in 1 2 9 39 79 250 3000; do "
             "stty rows $rows columns $columns <$(cat tty); sleep 0.01; done; done");
    tmux_resize(20, 3);
    tmux_wait_for("too small");
    tmux_resize(80, 24);
    tmux_wait_for(before);
    tmux_quit();
}

static const struct {
    int number;
    const char *name;
} fatal[] = {{SIGINT, "INT"},   {SIGTERM, "TERM"}, {SIGHUP, "HUP"}, {SIGQUIT, "QUIT"},
             {SIGSEGV, "SEGV"}, {SIGABRT, "ABRT"}, {SIGFPE, "FPE"}};

START_TEST(a_signal_restores_every_mode)
{
    signal(fatal[_i].number, SIG_DFL);
    tmux_start(80, 24,
               "ulimit -c 0; stty -g >before; ASAN_OPTIONS=handle_segv=0:handle_sigfpe=0 "
               "sh -c 'echo $$ >pid; exec ergodic'; status=$?; stty -g >after; " KEEP_LEFTOVERS
               "; exit $status");
    tmux_wait_for("sweep");
    tmux_wait_for_state(MODES, ENTERED);
    shell_ok("kill -s %s $(cat pid)", fatal[_i].name);
    ck_assert_int_eq(tmux_wait_for_exit(), 128 + fatal[_i].number);
    tmux_wait_for_state(MODES, LEFT);
    shell_ok("cmp before after && [ ! -s leftovers ]");
}

START_TEST(suspending_keeps_the_state_and_the_mouse)
{
    tmux_start(80, 24, "PS1='ready> ' HISTFILE= bash --norc -i 2>&1");
    tmux_wait_for("ready>");
    tmux_type("ergodic --temp 2.125\r");
    const char *before = pause_program();
    tmux_keys("C-z");
    tmux_wait_for("Stopped");
    tmux_wait_for_state(MODES, LEFT);
    tmux_type("bg; wait; echo $((6 * 7))\r");
    tmux_wait_for_match("^42");
    tmux_wait_for_state(MODES, LEFT);
    tmux_type("fg; exit\r");
    tmux_wait_for(before);
    tmux_wait_for_state(MODES, ENTERED);

    struct place slider = tmux_find("2.125");
    slider.x -= 12;
    tmux_mouse(TMUX_PRESS, slider);
    tmux_wait_until_gone("2.125");
    const char *pressed = tmux_wait_until_still();
    slider.x += 4;
    tmux_mouse(TMUX_DRAG, slider);
    tmux_wait_for_change(pressed);
    tmux_quit();
}

START_TEST(no_mouse_leaves_selection_alone)
{
    tmux_start(80, 24, "ergodic --no-mouse");
    tmux_wait_for("sweep");
    tmux_wait_for_state(MODES, "10000");
    tmux_quit();
}

START_TEST(escape_closes_and_stray_sequences_do_nothing)
{
    tmux_start(80, 24, "ergodic");
    const char *before = pause_program();
    tmux_keys("?");
    tmux_wait_for_change(before);
    tmux_keys("Escape");
    tmux_wait_for(before);
    tmux_type("\033\033[0n\033[?62;4c\033[2;3R\033]11;rgb:2/3/4\007\033P>|q\033\\\033[2q\023");
    const char *after = tmux_wait_until_still();
    ck_assert_str_eq(after, before);
    tmux_quit();
}

START_TEST(frames_are_bracketed_and_never_cleared)
{
    tmux_start(80, 24, "ergodic");
    tmux_wait_for_match("sweep [1-9][0-9]");
    pause_program();
    const char *at = strstr(tmux_output(), "\033[?2026h");
    int frames = 0;
    for (; *at; frames++) {
        ck_assert_mem_eq(at, "\033[?2026h", 8);
        const char *end = strstr(at, "\033[?2026l");
        ck_assert(end);
        ck_assert(frames == 0 || !strstr(at, "\033[2J"));
        ck_assert(frames == 0 || !strstr(at, "\033[H\033[J"));
        for (at = end + 8; strncmp(at, "\033[5n", 4) == 0;)
            at += 4;
    }
    ck_assert_int_gt(frames, 1);
    tmux_quit();
}

START_TEST(paused_it_writes_nothing)
{
    tmux_start(200, 50, "ergodic");
    pause_program();
    const size_t written = strlen(tmux_output());
    shell_ok("sleep 1");
    ck_assert_uint_eq(strlen(tmux_output()), written);
    tmux_quit();
}

START_TEST(exits_when_the_connection_drops_with_hangups_ignored)
{
    struct remote *remote = remote_start(80, 24, SLOW, "trap '' HUP; exec ergodic");
    await(remote, "sweep");
    if (_i) {
        remote_type(remote, " ");
        await(remote, "paused");
        remote_run(remote, 1);
    }
    ck_assert_int_lt(remote_hang_up(remote), 128);
}

static const struct {
    const char *key, *shell;
} ways_out[] = {{"q", "sh"}, {"\003", "sh"}, {"\032", "bash -m"}};

START_TEST(no_reply_reaches_the_shell_over_a_slow_link)
{
    scratch_enter();
    file_write("session", "trap : INT; ergodic --temp 9; " KEEP_LEFTOVERS);
    struct remote *remote =
        remote_start(200, 50, SLOW, text_of("exec %s session", ways_out[_i].shell).chars);
    await(remote, "sweep");
    remote_run(remote, 0.5);
    remote_type(remote, ways_out[_i].key);
    remote_finish(remote);
    ck_assert_str_eq(file_read("leftovers"), "");
}

START_TEST(says_when_the_link_limits_the_picture_and_does_not_flood_it)
{
    struct remote *remote = remote_start(200, 50, SLOW, "exec ergodic --temp 9 --speed 100");
    await(remote, "slow link");
    remote_run(remote, 1);
    ck_assert_uint_lt(remote->most_queued, (size_t)SLOW.rate);
    remote->connection = (struct connection){0};
    ck_assert(isfinite(remote_await(remote, "slow link", false)));
    remote_type(remote, "q");
    ck_assert_int_eq(remote_finish(remote), 0);
}

SUITE(manners)
{
    tcase_add_test(tests, resizing_leaves_the_simulation_untouched);
    tcase_add_loop_test(tests, a_signal_restores_every_mode, 0, COUNT_OF(fatal));
    tcase_add_test(tests, suspending_keeps_the_state_and_the_mouse);
    tcase_add_test(tests, no_mouse_leaves_selection_alone);
    tcase_add_test(tests, escape_closes_and_stray_sequences_do_nothing);
    tcase_add_test(tests, frames_are_bracketed_and_never_cleared);
    tcase_add_test(tests, paused_it_writes_nothing);
    tcase_add_loop_test(tests, exits_when_the_connection_drops_with_hangups_ignored, 0, 2);
    tcase_add_loop_test(tests, no_reply_reaches_the_shell_over_a_slow_link, 0, COUNT_OF(ways_out));
    tcase_add_test(tests, says_when_the_link_limits_the_picture_and_does_not_flood_it);
}
