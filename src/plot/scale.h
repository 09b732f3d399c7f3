/* An axis made definite: its ends, and round ticks between them. */
#ifndef PLOT_SCALE_H
#define PLOT_SCALE_H

#include "model/parameter.h"
#include "plot/plot.h"

enum { MAX_TICKS = 32 };

struct tick {
    double at;
    char label[24];
};

struct scale {
    double low, high;
    bool logarithmic;
    struct tick ticks[MAX_TICKS];
    size_t tick_count;
};

/* Where the axis leaves an end open, it is the data's, rounded outwards so that it seldom moves.
 * There are about `ticks` ticks at most. */
struct scale scale_fit(const struct axis *axis, struct interval data, int ticks);

/* 0 at the low end and 1 at the high one; NaN if the value has no place. */
double scale_place(const struct scale *scale, double value);

/* The least of 1, 2 or 5 times a power of ten that is not below `value`. */
double round_up_125(double value);

#endif
