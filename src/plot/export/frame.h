/* The ranges of an exported plot's axes, and the place of its legend. */
#ifndef PLOT_EXPORT_FRAME_H
#define PLOT_EXPORT_FRAME_H

#include "model/parameter.h"
#include "plot/plot.h"

struct frame {
    struct interval x, y;
};

struct frame frame_around(const struct plot *plot);

/* Where in the frame a legend of this size, in shares of the frame, covers no data: "top right".
 * Raises the top to make such a place, if a little will do, and otherwise returns NULL. */
const char *frame_place_legend(const struct plot *plot, struct frame *frame, double width,
                               double height);

/* Whether there is room for the rule's label at its lower or left end. */
bool frame_rule_starts_free(const struct plot *plot, struct frame frame, struct rule rule);

/* The distance between the bars of a CURVE_BARS. */
double curve_bar_width(const struct curve *curve);

#endif
