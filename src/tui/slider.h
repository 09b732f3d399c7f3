/* The values along a parameter's slider. */
#ifndef TUI_SLIDER_H
#define TUI_SLIDER_H

#include "model/settings.h"

struct slider {
    const struct parameter *parameter;
    struct interval range;
    double step;
    double landmark; /* or NaN */
};

struct slider slider_of(const struct settings *settings, size_t parameter);

/* From 0 at the left end to 1 at the right. */
double slider_share(const struct slider *slider, double number);

/* The round value nearest to a share of the way along. */
union value slider_value_at(const struct slider *slider, double share);

/* The value some steps away. Numbers stop at the ends and at the landmark; choices go round. */
union value slider_nudge(const struct slider *slider, union value value, int steps);

/* The part that is worth scanning or swinging through. */
struct interval slider_interest(const struct slider *slider);

struct text slider_format(const struct parameter *parameter, union value value);

/* "T = 2.269", or a choice's name alone. */
struct text slider_caption(const struct parameter *parameter, union value value);

#endif
