/* What theory says along a scan: exact curves, or else guides, and landmarks. */
#ifndef PLOT_CHARTS_THEORY_H
#define PLOT_CHARTS_THEORY_H

#include "plot/charts/family.h"

struct theory;

/* NULL if the scan has no axis, or so many curves that these would hide the data. */
struct theory *theory_create(const struct family *scan, bool logarithmic);
void theory_destroy(struct theory *theory);

/* Works out one more place at least, and goes on until clock_now() reaches the deadline. */
void theory_refine(struct theory *theory, double deadline);

/* For a plot that has no curves yet. Returns whether every curve of the scan has an exact one. */
bool theory_add_curves(const struct theory *theory, const char *observable, struct plot *plot);
void theory_add_landmarks(const struct theory *theory, struct plot *plot);

#endif
