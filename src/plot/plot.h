/* What a plot shows, apart from where it is drawn: on the screen or in a file. */
#ifndef PLOT_PLOT_H
#define PLOT_PLOT_H

#include "base/text.h"
#include "plot/colour.h"

/* A y that is NaN breaks a line. */
struct point {
    double x, y;
    double error;  /* of y; 0 or NaN for none */
    bool doubtful; /* drawn hollow: its verdict is not ok */
};

enum curve_style {
    CURVE_LINE,
    CURVE_DASHED, /* exact values and guides */
    CURVE_POINTS, /* with error bars */
    CURVE_JOINED, /* the same, on a line */
    CURVE_BARS,   /* evenly spaced, rising from 0 */
    CURVE_BAND    /* a line between y - error and y + error */
};

struct curve {
    struct text label; /* empty to stay out of the legend */
    enum curve_style style;
    enum colour colour;
    struct point *points;
    size_t count;
};

struct axis {
    struct text label;
    double low, high; /* NaN to fit the data */
    bool logarithmic;
    bool shared;              /* with the plot below, so that a cramped screen may leave it out */
    const char *const *names; /* for the ticks at 0, 1, ..., if they are choices; ends with NULL */
};

/* A line right across the plot. */
struct rule {
    bool vertical;
    double at;
    const char *label; /* a literal, or NULL */
    enum colour colour;
};

struct plot {
    struct text title;
    struct axis x, y;
    struct curve *curves;
    size_t curve_count;
    struct rule *rules;
    size_t rule_count;
    double discarded_from, discarded_to; /* the range of x to shade; NaN for none */
};

struct plot plot_create(const char *title, const char *x_label, const char *y_label);
void plot_free(struct plot *plot);

/* The curve is valid until the next is added. */
struct curve *plot_add_curve(struct plot *plot, enum curve_style style, enum colour colour,
                             const char *label);
void curve_add(struct curve *curve, struct point point);

/* A rule at NaN is left out. */
void plot_add_rule(struct plot *plot, struct rule rule);

/* The colour of the nth of several curves. */
enum colour curve_colour(size_t index);

#endif
