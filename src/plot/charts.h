/* The plots that the screen, `run --plot` and the study have in common. */
#ifndef PLOT_CHARTS_H
#define PLOT_CHARTS_H

#include "engine/scan.h"
#include "plot/plot.h"
#include "stats/histogram.h"

/* Error against bin size, and the true error as a rule if there is a plateau. */
void chart_binning(struct plot *plot, const struct estimate *estimate, enum colour colour,
                   const char *label);

/* At most `bars` bars between `low` and `high`; as an outline if the style is CURVE_LINE. */
void chart_histogram(struct plot *plot, const struct histogram *histogram, struct interval range,
                     size_t bars, enum curve_style style, enum colour colour, const char *label);

/* The exact curves of a scan, which are worth keeping between frames. */
struct scan_chart;

struct scan_chart *scan_chart_create(const struct grid *grid);
void scan_chart_destroy(struct scan_chart *chart);

/* An observable, or its tau, against the grid's axis: one curve for each combination of the other
 * lists, over the exact curves or else the guides, with the axis's landmark. `outcomes` has one
 * entry for each combination; those without results are left out. The exact curves get finer with
 * each call, for `seconds` at most, which may be INFINITY. */
struct plot scan_chart_plot(struct scan_chart *chart, const struct outcome *outcomes,
                            const char *observable, bool tau, double seconds);

#endif
