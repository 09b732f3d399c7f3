/* The program in the terminals and locales that have troubled users of other programs. */
#include "support/suite.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/tmux.h"

#include <stdlib.h>

/* Returns the screen, paused after some sweeps. */
static const char *start(const char *environment, const char *options)
{
    tmux_start(80, 24, "%s ergodic --seed 1 %s", environment, options);
    tmux_wait_for_match("sweep [1-9][0-9]");
    tmux_keys("Space");
    tmux_wait_for("paused");
    return tmux_wait_until_still();
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

static bool has_braille(const char *text)
{
    return strstr(text, "\xe2\xa0") || strstr(text, "\xe2\xa1") || strstr(text, "\xe2\xa2") ||
           strstr(text, "\xe2\xa3");
}

static bool output_matches(const char *pattern)
{
    file_write("output", tmux_output());
    return shell("LC_ALL=C grep -aEq '\033%s' output", pattern).status == 0;
}

static void visit_every_scene(void)
{
    for (int scene = 2; scene <= 6; scene++) {
        const char *before = tmux_screen();
        tmux_keys(text_of("%d", scene).chars);
        tmux_wait_for_change(before);
        tmux_keys("?");
        tmux_wait_for("F10");
        tmux_keys("Escape");
        tmux_wait_until_gone("F10");
    }
}

static const struct {
    const char *environment;
    bool unicode;
} locales[] = {
    {"env -u LANG", false},      {"env -u LANG LC_CTYPE=C.UTF-8", true},
    {"LANG=xx_YY.UTF-8", false}, {"LANG=xx_YY.UTF-8 LC_CTYPE=C.UTF-8", true},
    {"LC_ALL=C", false},
};

START_TEST(is_ascii_unless_utf8_really_works)
{
    const char *screen = start(locales[_i].environment, "");
    ck_assert_int_eq(has_braille(screen), locales[_i].unicode);
    if (!locales[_i].unicode)
        tmux_keys("g");
    tmux_quit();
    ck_assert_int_eq(is_ascii(tmux_output()), !locales[_i].unicode);
}

START_TEST(numbers_keep_their_point_in_a_decimal_comma_locale)
{
    static const char german[] = "LOCPATH=. LC_ALL=de_DE.UTF-8";
    static const char run[] = "ergodic run ising --temp 2.269 --size 4 --steps 2000 --seed 1";
    shell_ok("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
    ck_assert_str_eq(shell_ok("%s locale decimal_point", german), ",\n");
    const char *csv = shell_ok("%s %s", german, run), *plain_csv = shell_ok("%s", run);
    ck_assert_str_eq(csv, plain_csv);

    const char *screen = start(german, "--temp 2.125");
    ck_assert(has_braille(screen) && strstr(screen, "2.125"));
    tmux_keys("Enter 3 . 3 7 5 Enter ?");
    tmux_wait_for("F10");
    tmux_keys("Escape");
    tmux_wait_until_gone("F10");
    tmux_wait_for("3.375");
    tmux_quit();
}

static const char *const terminals[] = {
    "xterm-of-tomorrow", "xterm", "screen", "vt100", "vt220", "rxvt-unicode", "xterm-direct"};

START_TEST(runs_and_takes_keys_whatever_term_says)
{
    start(text_of("TERM=%s", terminals[_i]).chars, "--temp 2.125");
    tmux_keys("Right");
    tmux_wait_until_gone("2.125");
    tmux_keys("F10");
    ck_assert_int_eq(tmux_wait_for_exit(), 0);
    tmux_wait_until_gone("sweep");
}

static const char *const without_terminal[] = {"TERM=dumb ergodic", "env -u TERM ergodic",
                                               "ergodic >file"};

START_TEST(without_a_terminal_points_to_run)
{
    tmux_start(80, 24, "%s", without_terminal[_i]);
    ck_assert_int_eq(tmux_wait_for_exit(), 2);
    const char *message = tmux_errors();
    assert_contains(message, "ergodic run");
    ck_assert_str_eq(strchr(message, '\n'), "\n");
    ck_assert_str_eq(tmux_output(), "");
}

START_TEST(keys_come_from_the_terminal_when_input_does_not)
{
    start("", "</dev/null");
    tmux_quit();
}

START_TEST(borders_are_unicode_for_putty)
{
    assert_contains(start("TERM=putty-256color", ""), "──");
    tmux_quit();
    ck_assert(!output_matches("\\(0") && !strchr(tmux_output(), '\016'));
}

START_TEST(the_console_gets_blocks_in_every_scene)
{
    assert_contains(start("TERM=linux", ""), "▄");
    visit_every_scene();
    tmux_quit();
    ck_assert(!has_braille(tmux_output()));
}

START_TEST(every_scene_works_in_ascii)
{
    start("", "--ascii");
    visit_every_scene();
    tmux_quit();
    ck_assert(is_ascii(tmux_output()));
}

START_TEST(glyphs_can_be_changed_live)
{
    const char *braille = start("", "");
    tmux_keys("g");
    tmux_wait_for_change(braille);
    const char *blocks = tmux_wait_until_still();
    ck_assert(has_braille(braille) && !has_braille(blocks) && !is_ascii(blocks));
    tmux_keys("g");
    tmux_wait_for_change(blocks);
    ck_assert(is_ascii(tmux_wait_until_still()));
    tmux_quit();
}

#define ANY_COLOUR "\\[([349][0-7]m|[34]8)"

static const struct {
    const char *environment, *used, *unused;
} depths[] = {
    {"TERM=xterm-256color", "\\[48;5;", "\\[[34]8[;:]2"},
    {"TERM=xterm-256color NO_COLOR=", "\\[48;5;", "\\[[34]8[;:]2"},
    {"TERM=xterm-direct", "\\[48[;:]2", "\\[[34]8;5"},
    {"TERM=xterm-16color", "\\[9[0-7]m", "\\[[34]8"},
    {"TERM=linux", "\\[44m", "\\[(9[0-7]m|[34]8)"},
    {"TERM=xterm", "\\[44m", "\\[(9[0-7]m|[34]8)"},
    {"TERM=xterm-256color NO_COLOR=1", NULL, ANY_COLOUR},
    {"TERM=xterm-mono", NULL, ANY_COLOUR},
};

START_TEST(uses_the_colours_that_there_are_and_redefines_none)
{
    const char *screen = start(depths[_i].environment, "");
    tmux_quit();
    if (depths[_i].used)
        ck_assert(output_matches(depths[_i].used));
    else
        ck_assert(strstr(screen, "█") && strstr(screen, "▀") && strstr(screen, "▄"));
    ck_assert(!output_matches(depths[_i].unused));
    ck_assert_msg(!output_matches("\\]"), "the palette was touched");
    ck_assert_msg(!output_matches("\\[(3[07]|40|97)m"), "the background was assumed");
}

START_TEST(bars_can_be_seen_in_eight_colours)
{
    tmux_start(80, 24, "TERM=xterm ergodic walk --speed max --steps 1e5");
    tmux_wait_for("paused");
    tmux_keys("f");
    tmux_wait_for("next panel");
    tmux_wait_until_still();
    assert_contains(tmux_coloured_screen(), "\033[7m      ");
    tmux_quit();
}

SUITE(terminals)
{
    tcase_add_test(tests, bars_can_be_seen_in_eight_colours);
    tcase_add_loop_test(tests, is_ascii_unless_utf8_really_works, 0, COUNT_OF(locales));
    tcase_add_test(tests, numbers_keep_their_point_in_a_decimal_comma_locale);
    tcase_add_loop_test(tests, runs_and_takes_keys_whatever_term_says, 0, COUNT_OF(terminals));
    tcase_add_loop_test(tests, without_a_terminal_points_to_run, 0, COUNT_OF(without_terminal));
    tcase_add_test(tests, keys_come_from_the_terminal_when_input_does_not);
    tcase_add_test(tests, borders_are_unicode_for_putty);
    tcase_add_test(tests, the_console_gets_blocks_in_every_scene);
    tcase_add_test(tests, every_scene_works_in_ascii);
    tcase_add_test(tests, glyphs_can_be_changed_live);
    tcase_add_loop_test(tests, uses_the_colours_that_there_are_and_redefines_none, 0,
                        COUNT_OF(depths));
}
