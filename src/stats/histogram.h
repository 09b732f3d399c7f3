/* A histogram that widens its bins to hold whatever arrives. */
#ifndef STATS_HISTOGRAM_H
#define STATS_HISTOGRAM_H

#include <stddef.h>

struct histogram;

struct histogram_bar {
    double centre, width;
    double density; /* a bar's area is its share of all that was seen */
};

/* If the values lie on a grid of this `spacing`, every bar covers equally many of its points.
 * The spacing of continuous values is 0. */
struct histogram *histogram_create(double spacing);
void histogram_destroy(struct histogram *histogram);
void histogram_add(struct histogram *histogram, const double *values, size_t count);

/* The same, but each value that is looked at stands for `stride` of them. */
void histogram_sample(struct histogram *histogram, const double *values, size_t count,
                      size_t stride);

/* At most `capacity` bars of one width, in order, for what was seen between `low` and `high`, which
 * may be infinite. Returns their number. */
size_t histogram_bars(const struct histogram *histogram, double low, double high,
                      struct histogram_bar *bars, size_t capacity);

#endif
