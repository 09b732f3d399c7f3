/* The plots of one observable, with a curve for each chain that measures it. */
#ifndef TUI_PANELS_H
#define TUI_PANELS_H

#include "engine/ensemble.h"
#include "engine/setup.h"
#include "tui/dashboard.h"

struct track {
    struct text label; /* empty if it is the only one */
    struct history *history;
    const struct estimate *estimate;
    uint64_t zeroed_at;
    double spacing;
};

struct subject {
    const char *name;
    const char *source; /* of a derived observable, whose histories are the source's; or NULL */
    const char *step_name;
    struct track tracks[MAX_MEMBERS];
    size_t track_count;
    const uint64_t *marks;
    size_t mark_count;
    bool transient; /* it can have one, which is worth shading */
};

/* Each takes a `struct subject`. */
panel_draw draw_trace, draw_histogram;

/* Adds `first` in second place, and then, if `all`, the rest of binning, autocorrelation and
 * histogram. */
void panels_add_views(struct dashboard *dashboard, const struct subject *subject, enum view first,
                      bool all);
enum view panels_next_view(enum view view);

/* A track's histogram over `range`, in as many bars as suit its count and the canvas. */
uint64_t panels_add_histogram(struct plot *plot, const struct track *track, struct interval range,
                              struct canvas canvas, enum curve_style style, enum colour colour);

#endif
