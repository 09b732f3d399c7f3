#include "plot/charts.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

void chart_binning(struct plot *plot, const struct estimate *estimate, enum colour colour,
                   const char *label)
{
    plot->x.logarithmic = true;
    plot->y.low = 0;
    struct curve *curve = plot_add_curve(plot, CURVE_JOINED, colour, label);
    for (size_t i = 0; i < estimate->level_count; i++) {
        const struct level *level = &estimate->levels[i];
        curve_add(curve, (struct point){.x = ldexp(1, (int)i),
                                        .y = level->error,
                                        .error = level->error_of_error});
    }
    if (estimate->plateau != NO_PLATEAU)
        plot_add_rule(plot,
                      (struct rule){.at = estimate->error, .label = "plateau", .colour = colour});
}

static void outline(struct curve *curve, const struct histogram_bar *bars, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double left = bars[i].centre - bars[i].width / 2, right = left + bars[i].width;
        if (i == 0)
            curve_add(curve, (struct point){.x = left, .y = 0});
        curve_add(curve, (struct point){.x = left, .y = bars[i].density});
        curve_add(curve, (struct point){.x = right, .y = bars[i].density});
        if (i + 1 == count)
            curve_add(curve, (struct point){.x = right, .y = 0});
    }
}

void chart_histogram(struct plot *plot, const struct histogram *histogram, struct interval range,
                     size_t bars, enum curve_style style, enum colour colour, const char *label)
{
    struct histogram_bar *found = allocate(bars, sizeof *found);
    const size_t count = histogram_bars(histogram, range.low, range.high, found, bars);
    plot->y.low = 0;
    struct curve *curve = plot_add_curve(plot, style, colour, label);
    if (style == CURVE_LINE)
        outline(curve, found, count);
    else
        for (size_t i = 0; i < count; i++)
            curve_add(curve, (struct point){.x = found[i].centre, .y = found[i].density});
    free(found);
}
