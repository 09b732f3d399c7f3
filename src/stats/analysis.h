/* Streaming estimates of several quantities of one chain, in O(log n) memory. */
#ifndef STATS_ANALYSIS_H
#define STATS_ANALYSIS_H

#include "stats/estimate.h"

#include <stdbool.h>

#define DISCARD_AUTO UINT64_MAX

/* A mean is measured: it has a series of its own. The others are derived from measured quantities,
 * and get jackknife errors. */
enum statistic {
    STATISTIC_MEAN,
    STATISTIC_VARIANCE,   /* scale * Var(source); undefined unless the scale is finite */
    STATISTIC_BINDER,     /* 1 - <source^4> / (3 <source^2>^2) */
    STATISTIC_CONTROLLED, /* <source - c * control> for the best c; the control's true mean is 0 */
};

struct quantity {
    enum statistic statistic;
    bool follower;          /* has no say in where the transient ends */
    size_t source, control; /* indices of measured quantities */
    double scale;
};

struct analysis;

/* `discard` is a number of samples or DISCARD_AUTO. All quantities drop the same samples. */
struct analysis *analysis_create(const struct quantity *quantities, size_t count, uint64_t discard);
void analysis_destroy(struct analysis *analysis);

/* `series[i]` holds `length` new samples of quantity i, if that is measured. How a series is cut
 * into calls, and when estimates are asked for, changes no result. */
void analysis_add(struct analysis *analysis, const double *const series[], size_t length);

void analysis_estimate(struct analysis *analysis, size_t quantity, struct estimate *estimate);

#endif
