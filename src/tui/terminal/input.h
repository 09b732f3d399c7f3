/* Reads the terminal through curses, which knows the keys of this TERM. */
#ifndef TUI_TERMINAL_INPUT_H
#define TUI_TERMINAL_INPUT_H

#include "tui/terminal/decoder.h"

void input_start(void);

/* The next event, or EVENT_NONE when everything that has arrived has been read. Never waits. */
struct event input_read(struct decoder *decoder, double now);

#endif
