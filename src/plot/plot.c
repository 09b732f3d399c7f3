#include "plot/plot.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

struct plot plot_create(const char *title, const char *x_label, const char *y_label)
{
    return (struct plot){
        .title = text_of("%s", title),
        .x = {.label = text_of("%s", x_label), .low = NAN, .high = NAN},
        .y = {.label = text_of("%s", y_label), .low = NAN, .high = NAN},
        .discarded_from = NAN,
        .discarded_to = NAN,
    };
}

void plot_free(struct plot *plot)
{
    for (size_t i = 0; i < plot->curve_count; i++)
        free(plot->curves[i].points);
    free(plot->curves);
    free(plot->rules);
}

struct curve *plot_add_curve(struct plot *plot, enum curve_style style, enum colour colour,
                             const char *label)
{
    plot->curves = make_room(plot->curves, plot->curve_count, sizeof *plot->curves);
    struct curve *curve = &plot->curves[plot->curve_count++];
    *curve = (struct curve){.label = text_of("%s", label), .style = style, .colour = colour};
    return curve;
}

void curve_add(struct curve *curve, struct point point)
{
    curve->points = make_room(curve->points, curve->count, sizeof *curve->points);
    curve->points[curve->count++] = point;
}

void plot_add_rule(struct plot *plot, struct rule rule)
{
    if (isnan(rule.at))
        return;
    plot->rules = make_room(plot->rules, plot->rule_count, sizeof *plot->rules);
    plot->rules[plot->rule_count++] = rule;
}

enum colour curve_colour(size_t index)
{
    return (enum colour)(COLOUR_FIRST + index % CURVE_COLOURS);
}
