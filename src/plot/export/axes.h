#ifndef PLOT_EXPORT_AXES_H
#define PLOT_EXPORT_AXES_H

#include "plot/export/frame.h"

#include <stdio.h>

/* Writes the commands for both axes' labels, ranges, scales and ticks. */
void axes_write(FILE *script, const struct plot *plot, struct frame frame);

#endif
