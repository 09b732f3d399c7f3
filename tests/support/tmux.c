#include "support/tmux.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <check.h>
#include <poll.h>
#include <regex.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define TMUX "tmux -u -N -S .tmux "

/* Only a guard against hanging: it must hold under sanitizers on a busy machine. */
enum { PATIENCE_SECONDS = 60 };

enum { POLL_MILLISECONDS = 20, STILL_MILLISECONDS = 300 };

static const char SETTINGS[] = "set -g default-terminal tmux-256color\n"
                               "set -g default-shell /bin/sh\n"
                               "set -g status off\n";

/* It outlives the commands, so that their last screen can be read. */
static const char WRAPPER[] = "trap : INT QUIT\n"
                              "until [ -e .recording ]; do sleep 0.01; done\n"
                              "unset LC_ALL LC_CTYPE LC_NUMERIC NO_COLOR COLORTERM LINES COLUMNS\n"
                              "LANG=C.UTF-8 sh .commands 2>>.errors\n"
                              "echo $? >.ending && mv .ending .status\n"
                              "exec cat >/dev/null\n";

static pid_t server;

static void refuse_reports(const char *text)
{
    const char *report = strstr(text, "runtime error:");
    report = report ? report : strstr(text, "Sanitizer");
    ck_assert_msg(!report, "a sanitizer reports: %.3000s", report - LESSER(report - text, 200));
}

const char *tmux_errors(void)
{
    const char *errors = file_read(".errors");
    refuse_reports(errors);
    return errors;
}

const char *tmux_output(void)
{
    return file_read(".output");
}

void tmux_stop(void)
{
    if (!server)
        return;
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
    server = 0;
    tmux_errors();
}

/* Pauses, or fails the test if the wait has gone on too long. */
static void keep_waiting(double start, const char *kind, const char *what)
{
    if (clock_now() > start + PATIENCE_SECONDS) {
        fprintf(stderr, "%s%s", tmux_screen(), tmux_errors());
        ck_abort_msg("waited in vain for %s '%.1000s'", kind, what);
    }
    poll(NULL, 0, POLL_MILLISECONDS);
}

/* In the foreground the server stays in the test's process group, which Check kills even after a
 * failure. */
static void start_server(void)
{
    file_write(".tmux.conf", SETTINGS);
    server = fork();
    ck_assert_int_ge(server, 0);
    if (server == 0) {
        execlp("sh", "sh", "-c", "exec tmux -u -D -S .tmux -f .tmux.conf </dev/null >/dev/null",
               (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    tmux_wait_for_shell(TMUX "show -g status | grep off");
}

void tmux_start(int width, int height, const char *format, ...)
{
    static bool registered;
    scratch_enter();
    if (!registered)
        registered = atexit(tmux_stop) == 0;
    tmux_stop();

    char commands[8192];
    va_list arguments;
    va_start(arguments, format);
    ck_assert_int_lt(vsnprintf(commands, sizeof commands, format, arguments), sizeof commands);
    va_end(arguments);
    shell_ok("rm -f .tmux .status .recording .commands .errors .output; touch .errors .output");
    file_write(".commands", commands);
    file_write(".wrapper", WRAPPER);

    start_server();
    shell_ok(TMUX "new-session -d -x %d -y %d sh .wrapper \\; "
                  "pipe-pane 'cat >>.output' && touch .recording",
             width, height);
}

void tmux_keys(const char *names)
{
    file_write(".keys", names);
    shell_ok("set -f; " TMUX "send-keys -- $(cat .keys)");
}

void tmux_send(const void *bytes, size_t count)
{
    FILE *file = fopen(".keys", "w");
    ck_assert(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
    shell_ok(TMUX "load-buffer .keys \\; paste-buffer -d -r");
}

void tmux_type(const char *text)
{
    tmux_send(text, strlen(text));
}

void tmux_mouse(enum tmux_mouse action, struct place place)
{
    const bool release = action == TMUX_RELEASE;
    tmux_type(text_of("\033[<%d;%d;%d%c", release ? TMUX_PRESS : action, place.x + 1, place.y + 1,
                      release ? 'm' : 'M')
                  .chars);
}

void tmux_click(struct place place)
{
    tmux_mouse(TMUX_PRESS, place);
    tmux_mouse(TMUX_RELEASE, place);
}

void tmux_resize(int width, int height)
{
    shell_ok(TMUX "resize-window -x %d -y %d", width, height);
}

static const char *capture(const char *options)
{
    tmux_errors();
    const char *screen = shell_ok(TMUX "capture-pane -p %s", options);
    refuse_reports(screen);
    return screen;
}

const char *tmux_screen(void)
{
    return capture("");
}

const char *tmux_coloured_screen(void)
{
    return capture("-e -N");
}

static const char *wait_for_screen(bool (*meets)(const char *screen, const char *what),
                                   const char *kind, const char *what)
{
    for (const double start = clock_now();; keep_waiting(start, kind, what)) {
        const char *screen = tmux_screen();
        if (meets(screen, what))
            return screen;
    }
}

static bool shows(const char *screen, const char *text)
{
    return strstr(screen, text);
}

static bool lacks(const char *screen, const char *text)
{
    return !shows(screen, text);
}

static bool differs(const char *screen, const char *old_screen)
{
    return strcmp(screen, old_screen) != 0;
}

static bool matches(const char *screen, const char *pattern)
{
    regex_t regex;
    ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB), 0);
    const bool found = regexec(&regex, screen, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

static bool stays(const char *screen, const char *unused)
{
    (void)unused;
    poll(NULL, 0, STILL_MILLISECONDS);
    return !differs(tmux_screen(), screen);
}

const char *tmux_wait_for(const char *text)
{
    return wait_for_screen(shows, "the text", text);
}

const char *tmux_wait_until_gone(const char *text)
{
    return wait_for_screen(lacks, "the end of", text);
}

const char *tmux_wait_for_match(const char *extended_regex)
{
    return wait_for_screen(matches, "a match of", extended_regex);
}

const char *tmux_wait_for_change(const char *old_screen)
{
    return wait_for_screen(differs, "a change from", old_screen);
}

const char *tmux_wait_until_still(void)
{
    return wait_for_screen(stays, "the screen to be", "still");
}

struct place tmux_find(const char *text)
{
    const char *screen = tmux_wait_for(text), *found = strstr(screen, text);
    struct place place = {0, 0};
    for (const char *at = screen; at < found; at++) {
        if (*at == '\n')
            place = (struct place){0, place.y + 1};
        else if ((*at & 0xc0) != 0x80) /* not the continuation of a character */
            place.x++;
    }
    return place;
}

void tmux_wait_for_shell(const char *command)
{
    for (const double start = clock_now(); shell("%s", command).status != 0;)
        keep_waiting(start, "the success of", command);
}

void tmux_wait_for_state(const char *format, const char *value)
{
    tmux_wait_for_shell(text_of("[ \"$(" TMUX "display -p '%s')\" = '%s' ]", format, value).chars);
}

int tmux_wait_for_exit(void)
{
    tmux_wait_for_shell("[ -e .status ]");
    tmux_errors();
    return (int)strtol(file_read(".status"), NULL, 10);
}

void tmux_quit(void)
{
    tmux_keys("q");
    const int status = tmux_wait_for_exit();
    ck_assert_msg(status == 0, "status %d: %.3000s", status, tmux_errors());
}
