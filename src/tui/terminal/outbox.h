/* Bytes on their way to the terminal. Curses writes into a nameless file, from which they are
 * passed on as the terminal takes them: so frames can be measured, and drawing never blocks. */
#ifndef TUI_TERMINAL_OUTBOX_H
#define TUI_TERMINAL_OUTBOX_H

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

struct outbox {
    FILE *file; /* for curses */
    char *bytes;
    size_t capacity, length, sent; /* the length is 0 once all is sent */
};

bool outbox_open(struct outbox *outbox, struct error *error);
void outbox_close(struct outbox *outbox);

void outbox_add(struct outbox *outbox, const char *text);

/* Adds what curses has written, if anything, between the two texts. */
void outbox_collect(struct outbox *outbox, const char *before, const char *after);

void outbox_clear(struct outbox *outbox);

/* Passes on as much as the terminal takes at once. Returns false if the terminal has gone. */
bool outbox_send(struct outbox *outbox);

/* Writes to standard output without blocking. Safe in a signal handler. */
ssize_t write_at_once(const char *bytes, size_t count);

#endif
