/* The `plot` command of one panel. */
#ifndef PLOT_EXPORT_CURVES_H
#define PLOT_EXPORT_CURVES_H

#include "plot/export/frame.h"

#include <stdio.h>

/* gnuplot reads the whole file again for each curve, and more than this cannot be told apart. */
enum { MAX_DRAWN_CURVES = 64, MAX_LEGEND_ENTRIES = 24 };

/* In lines and characters. */
struct size curves_legend_size(const struct plot *plot);

/* The plot's points start at `first_row` of the data, which is counted from 0. */
void curves_write(FILE *script, const struct plot *plot, struct frame frame, size_t first_row);

/* 0xRRGGBB, on white paper. */
unsigned printed_colour(enum colour colour);

#endif
