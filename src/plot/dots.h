/* Drawing finer than a cell: two by four dots in braille, and coarser in the other glyph sets. */
#ifndef PLOT_DOTS_H
#define PLOT_DOTS_H

#include "plot/canvas.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* From the top left of the canvas. */
struct dot {
    int x, y;
};

struct pen {
    enum colour colour;
    bool dashed;
};

void dots_line(struct canvas canvas, struct dot from, struct dot to, struct pen pen);

/* A column of cells filled from the bottom to `height` rows. */
void dots_bar(struct canvas canvas, int x, double height, enum colour colour);

/* The marker of a curve's points. Curves differ in it, for screens without colour. */
wchar_t dots_marker(enum colour colour, bool hollow);

#endif
