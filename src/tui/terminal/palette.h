/* The terminal's colours for our roles. Its own palette is never redefined. */
#ifndef TUI_TERMINAL_PALETTE_H
#define TUI_TERMINAL_PALETTE_H

#include "plot/colour.h"

#include <stdbool.h>

enum colour_depth { DEPTH_NONE, DEPTH_8, DEPTH_16, DEPTH_256, DEPTH_DIRECT };

struct palette {
    enum colour_depth depth;
    short pairs[COLOUR_COUNT][COLOUR_COUNT]; /* 0 until first used */
};

/* Curses must have been started. */
struct palette palette_create(void);

/* Curses' colour pair. */
short palette_pair(struct palette *palette, enum colour ink, enum colour paper);

/* The terminal's number for a colour, which at DEPTH_DIRECT is 0xRRGGBB; -1 for its default. */
int palette_number(enum colour_depth depth, enum colour colour);

#endif
