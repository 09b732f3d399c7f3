/* A plot on a canvas: its heading, legend, axes and curves. */
#ifndef PLOT_DRAW_H
#define PLOT_DRAW_H

#include "plot/curves.h"

/* The frame lets a caller draw more between the axes. */
struct frame plot_draw(struct canvas canvas, const struct plot *plot);

#endif
