/* Bytes on their way to the terminal. Curses writes into a nameless file, from which they are
 * passed on as the terminal takes them: so frames can be measured, and drawing never blocks. */
#ifndef TUI_TERMINAL_OUTBOX_H
#define TUI_TERMINAL_OUTBOX_H

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

struct outbox {
    FILE *file;
    off_t sent;
    bool waiting; /* for the terminal to take the rest */
};

bool outbox_open(struct outbox *outbox, struct error *error);
void outbox_close(struct outbox *outbox);

void outbox_add(struct outbox *outbox, const char *bytes);

/* Removes `bytes`, which were the last to be added. */
void outbox_take_back(struct outbox *outbox, const char *bytes);

size_t outbox_size(const struct outbox *outbox);
void outbox_clear(struct outbox *outbox);

/* Passes on as much as the terminal takes at once. Returns false if the terminal has gone. */
bool outbox_send(struct outbox *outbox);

/* Writes to standard output without blocking. Safe in a signal handler. */
ssize_t write_at_once(const char *bytes, size_t count);

#endif
