/* Curves and rules between a plot's axes. */
#ifndef PLOT_CURVES_H
#define PLOT_CURVES_H

#include "plot/canvas.h"
#include "plot/scale.h"

/* The cells between the axes, and what they stand for. */
struct frame {
    struct canvas canvas;
    struct scale x, y;
};

/* The cell of a value. It lies outside the canvas if the value is off the scale. */
int frame_column(const struct frame *frame, double x);
int frame_row(const struct frame *frame, double y);

enum { AT_THE_RIGHT = -1 };

/* Writes in a row of the frame, unless that would cover something. Returns whether it did. */
bool frame_note(const struct frame *frame, int x, int y, struct style style, const char *text);

void curves_draw(const struct frame *frame, const struct plot *plot);

#endif
