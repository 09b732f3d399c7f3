/* A grid seen as a family of curves along its axis, one for each combination of the other lists. */
#ifndef PLOT_CHARTS_FAMILY_H
#define PLOT_CHARTS_FAMILY_H

#include "engine/grid.h"
#include "plot/plot.h"

struct family {
    struct grid grid;
    int axis;      /* NO_PARAMETER if only the seed varies, which makes one curve */
    size_t stride; /* between the combinations that are neighbours on a curve */
    size_t length, curve_count;
};

/* Takes over the grid. */
struct family family_of(struct grid grid, int axis);

size_t family_index(const struct family *family, size_t curve, size_t place);
struct settings family_settings(const struct family *family, size_t curve, size_t place);

/* These need an axis. */
const struct parameter *family_parameter(const struct family *family);
double family_x(const struct family *family, const struct settings *settings);

/* The first curve's values of x, in order. The caller frees. */
double *family_places(const struct family *family);

/* "size 16, wolff" */
struct text family_label(const struct family *family, size_t curve);

/* A list may come in any order. */
void curve_sort(struct curve *curve);

#endif
