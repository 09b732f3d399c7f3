/* Enough of an xterm to know what text is on its screen, and when it would answer a query. */
#ifndef SUPPORT_EMULATOR_H
#define SUPPORT_EMULATOR_H

#include <stdbool.h>

enum { EMULATOR_COLUMNS = 256, EMULATOR_ROWS = 80 };

struct emulator {
    int x, y, top, bottom;
    char cells[EMULATOR_ROWS][EMULATOR_COLUMNS], last;
    char sequence[64];
    int sequence_length;
    int width, height;

    /* The last whole frame, a line a row. What is not ASCII is cut to its last byte. */
    char screen[EMULATOR_ROWS * (EMULATOR_COLUMNS + 1) + 1];
    long frames, clears;
};

void emulator_resize(struct emulator *emulator, int width, int height);

/* Returns true if the byte ends a query for the terminal's status. */
bool emulator_feed(struct emulator *emulator, char byte);

#endif
