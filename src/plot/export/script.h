/* A figure's data, and the gnuplot script that draws it from them. */
#ifndef PLOT_EXPORT_SCRIPT_H
#define PLOT_EXPORT_SCRIPT_H

#include "plot/export.h"

#include <stdio.h>

/* One row for each point of each curve, in order. */
void script_write_data(FILE *csv, const struct figure *figure);

/* The script reads NAME.csv and writes NAME.png, in whatever folder it then is. */
void script_write(FILE *script, const struct figure *figure, const char *name);

#endif
