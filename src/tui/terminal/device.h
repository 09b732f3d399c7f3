/* Finds the terminal and starts curses on it. */
#ifndef TUI_TERMINAL_DEVICE_H
#define TUI_TERMINAL_DEVICE_H

#include "tui/terminal.h"

#include <stdio.h>

struct device {
    FILE *keyboard;
    struct screen *screen; /* curses' SCREEN */
    bool unicode;
    enum glyph_set best_glyphs;
};

/* Curses writes to `output`, and sets no mode of the terminal. Close the device even on failure. */
bool device_open(struct device *device, FILE *output, struct error *error);
void device_close(struct device *device);

/* The size of the window now. */
struct rect device_area(void);

#endif
