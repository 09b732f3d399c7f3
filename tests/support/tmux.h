/* A command in a real terminal: a private tmux server, which ends with the test.
 *
 *     tmux_start(80, 24, "NO_COLOR=1 ergodic walk");
 *     tmux_wait_for("delta");
 *     tmux_keys("Right Space");
 *     tmux_wait_for("paused");
 *     tmux_quit();
 *
 * A wait that is not met fails the test and prints the screen; so does a sanitizer's report. Keys
 * are echoed, not read, until the program has started: wait for its screen first. Captured text
 * lives until the test ends. */
#ifndef SUPPORT_TMUX_H
#define SUPPORT_TMUX_H

#include "support/command.h"

/* Runs shell commands in the scratch folder with LANG=C.UTF-8 and TERM=tmux-256color, in place of
 * any earlier ones. Standard error goes to tmux_errors. */
void tmux_start(int width, int height, const char *format, ...) PRINTF_LIKE(3);

/* Keys as tmux names them, between spaces: "q ? Space Enter Escape Tab BTab S-Left F1 C-z". */
void tmux_keys(const char *names);

/* Text, or raw bytes. */
void tmux_type(const char *text);
void tmux_send(const void *bytes, size_t count);

enum tmux_mouse {
    TMUX_PRESS = 0,
    TMUX_RIGHT_PRESS = 2,
    TMUX_RELEASE = 3,
    TMUX_DRAG = 32,
    TMUX_RIGHT_DRAG = 34,
    TMUX_WHEEL_UP = 64,
    TMUX_WHEEL_DOWN = 65
};

/* Counted from 0 at the top left. */
struct place {
    int x, y;
};

void tmux_mouse(enum tmux_mouse action, struct place place);
void tmux_click(struct place place);

void tmux_resize(int width, int height);

const char *tmux_screen(void);
const char *tmux_coloured_screen(void); /* with the escape sequences that would draw it */

/* Each returns the screen that met it. */
const char *tmux_wait_for(const char *text);
const char *tmux_wait_until_gone(const char *text);
const char *tmux_wait_for_match(const char *extended_regex); /* ^ and $ match on every line */
const char *tmux_wait_for_change(const char *old_screen);

/* The screen once it has stopped changing, as when paused. */
const char *tmux_wait_until_still(void);

/* Waits for the text, and returns where it first begins. */
struct place tmux_find(const char *text);

/* Waits until a tmux format, such as "#{alternate_on}", has this value. */
void tmux_wait_for_state(const char *format, const char *value);

/* Waits for a shell command, which is run again and again, to succeed. */
void tmux_wait_for_shell(const char *command);

/* Returns the commands' status. The screen stays as they left it. */
int tmux_wait_for_exit(void);

/* Presses q and requires status 0. Leaks are found only in a program that ends so. */
void tmux_quit(void);

const char *tmux_errors(void);

/* Every byte that the commands have written to the terminal so far. */
const char *tmux_output(void);

/* Closes the terminal, as a dropped connection does. */
void tmux_stop(void);

#endif
