/* The terminal by itself, with canvases made for the purpose, behind simulated links. */
#include "support/suite.h"

#include "base/memory.h"
#include "support/command.h"
#include "support/remote.h"
#include "tui/terminal.h"

#include <gsl/gsl_errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 200, HEIGHT = 50 };

static const struct connection LOCAL = {0}, SLOW = {.rate = 32000, .delay = 0.05};

static int sign_of_life[2];

static int overflow_the_stack(int depth) /* NOLINT(misc-no-recursion) */
{
    volatile char frame[1024] = {0};
    return depth < 0 ? 0 : overflow_the_stack(depth + 1) + frame[0];
}

/* The top line shows the last key. Below it a digit fills a picture that changes with every frame,
 * but not 0, and any other key fills a text. */
static struct canvas draw(int key, int frame)
{
    static struct cell cells[WIDTH * HEIGHT];
    const struct canvas canvas = {.cells = cells, .stride = WIDTH, .area = {0, 0, WIDTH, HEIGHT}};
    const bool picture = key >= '0' && key <= '9';
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const wchar_t noise = L"αβγδεζη"[(i + frame * (key - '0')) % 7];
        cells[i] = (struct cell){i % 2 && picture ? noise : key, {.flags = picture * CELL_PICTURE}};
    }
    const struct text top = text_of("key %-*c", WIDTH, key);
    for (int x = 0; x < WIDTH; x++)
        cells[x] = (struct cell){.glyph = (unsigned char)top.chars[x]};
    return canvas;
}

static void obey(int key, struct terminal *terminal)
{
    if (key == 'G')
        gsl_error("a made-up fault", "somewhere.c", 1, GSL_EDOM);
    if (key == 'S')
        overflow_the_stack(0);
    if (key == 'q')
        terminal_close(terminal);
    if (key == 'q' || key == 'E')
        exit(EXIT_SUCCESS);
}

static _Noreturn void serve(void)
{
    struct error error;
    struct terminal *terminal = terminal_open(true, &error);
    for (int key = '1', frame = 0; terminal; frame++) {
        const struct event event = terminal_wait(terminal, 1.0 / 30, NO_DESCRIPTOR);
        key = event.kind == EVENT_CLOSED ? 'q' : event.kind == EVENT_KEY ? event.key : key;
        obey(key, terminal);
        if (event.key == 'T' && write(sign_of_life[1], "", 1) != 1)
            break;
        if (terminal_ready(terminal, event.kind != EVENT_NONE))
            terminal_show(terminal, draw(key, frame), event.kind != EVENT_NONE);
    }
    exit(EXIT_FAILURE);
}

static void await(struct remote *remote, const char *text, bool shown)
{
    ck_assert_msg(isfinite(remote_await(remote, text, shown)), "waited in vain about '%s'", text);
}

static struct remote *start(struct connection connection)
{
    struct remote *remote = remote_fork(WIDTH, HEIGHT, connection);
    if (!remote)
        serve();
    await(remote, "key 1", true);
    return remote;
}

static void press(struct remote *remote, char key)
{
    remote_send(remote, &key, 1);
    await(remote, text_of("key %c", key).chars, true);
}

static void quit(struct remote *remote)
{
    remote_type(remote, "q");
    ck_assert_int_eq(remote_finish(remote), 0);
}

static int count_on_screen(const struct remote *remote, char glyph)
{
    int count = 0;
    for (const char *at = strchr(remote->emulator.screen, '\n'); *at; at++)
        count += *at == glyph;
    return count;
}

static void await_whole_picture(struct remote *remote, char key)
{
    for (int tries = 0; count_on_screen(remote, key) < WIDTH * (HEIGHT - 1) / 2; tries++) {
        ck_assert_int_lt(tries, 600);
        remote_run(remote, 0.1);
    }
}

START_TEST(text_comes_first_and_every_row_has_its_turn)
{
    struct remote *remote = start(SLOW);
    await_whole_picture(remote, '1');
    press(remote, '2');
    ck_assert_int_eq(count_on_screen(remote, '2'), 0);
    await_whole_picture(remote, '2');
    /* One whole frame is 20,000 bytes. */
    ck_assert_uint_lt(remote->most_queued, 16000);
    quit(remote);
}

START_TEST(old_text_does_not_linger_under_a_picture)
{
    struct remote *remote = start(SLOW);
    press(remote, 'x');
    ck_assert_int_eq(count_on_screen(remote, 'x'), WIDTH * (HEIGHT - 1));
    press(remote, '1');
    ck_assert_int_eq(count_on_screen(remote, 'x'), 0);
    quit(remote);
}

START_TEST(an_unchanged_canvas_writes_nothing)
{
    struct remote *remote = start(LOCAL);
    press(remote, '0');
    await_whole_picture(remote, '0');
    remote_run(remote, 0.2);
    const size_t written = remote->written;
    remote_run(remote, 0.5);
    ck_assert_uint_eq(remote->written, written);
    quit(remote);
}

START_TEST(a_terminal_that_never_answers_is_not_asked_for_ever)
{
    struct remote *remote = start((struct connection){.mute = true});
    await_whole_picture(remote, '1');
    const long queries = remote->queries;
    press(remote, '2');
    await_whole_picture(remote, '2');
    ck_assert_int_eq(remote->queries, queries);
    quit(remote);
}

START_TEST(replies_in_pieces_are_not_keys)
{
    struct remote *remote = start((struct connection){.stutter = 0.005});
    while (remote->queries < 20 && !remote->ended) {
        remote_step(remote, 1);
        ck_assert(!strchr("[0n", remote->emulator.screen[strlen("key ")]));
    }
    quit(remote);
}

START_TEST(a_terminal_that_stops_reading_stops_nothing)
{
    ck_assert_int_eq(pipe(sign_of_life), 0);
    struct remote *remote = start((struct connection){.mute = _i});
    await_whole_picture(remote, '1');
    poll(NULL, 0, 500);
    ck_assert_int_eq(write(remote->master, "T", 1), 1);
    ck_assert_int_eq(poll(&(struct pollfd){.fd = sign_of_life[0], .events = POLLIN}, 1, 60000), 1);
    await(remote, "key T", true);
    quit(remote);
}

static const struct {
    const char *key, *last_words;
} endings[] = {{"G", "a made-up fault"}, {"E", ""}};

START_TEST(a_gsl_error_or_exit_leaves_the_terminal_first)
{
    struct remote *remote = start(LOCAL);
    remote_type(remote, endings[_i].key);
    remote_drain(remote);
    const char *left = strstr(remote->last_words, "\033[?1049l");
    ck_assert(left);
    assert_contains(left, endings[_i].last_words);
    ck_assert_int_eq(remote_finish(remote), _i == 0 ? 128 + SIGABRT : 0);
}

START_TEST(an_overflow_of_the_stack_leaves_the_terminal)
{
    signal(SIGSEGV, SIG_DFL); /* not a sanitizer's */
    struct remote *remote = start(LOCAL);
    remote_type(remote, "S");
    remote_drain(remote);
    assert_contains(remote->last_words, "\033[?1049l");
    ck_assert_int_eq(remote_finish(remote), 128 + SIGSEGV);
}

SUITE(terminal)
{
    tcase_add_test(tests, text_comes_first_and_every_row_has_its_turn);
    tcase_add_test(tests, old_text_does_not_linger_under_a_picture);
    tcase_add_test(tests, an_unchanged_canvas_writes_nothing);
    tcase_add_test(tests, a_terminal_that_never_answers_is_not_asked_for_ever);
    tcase_add_test(tests, replies_in_pieces_are_not_keys);
    tcase_add_loop_test(tests, a_terminal_that_stops_reading_stops_nothing, 0, 2);
    tcase_add_loop_test(tests, a_gsl_error_or_exit_leaves_the_terminal_first, 0, COUNT_OF(endings));
    tcase_add_test(tests, an_overflow_of_the_stack_leaves_the_terminal);
}
