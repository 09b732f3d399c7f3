/* from:to[:step] and from:to:xfactor. A range includes both its ends, and may descend. */
#ifndef ENGINE_RANGE_H
#define ENGINE_RANGE_H

#include "base/error.h"

#include <stddef.h>

struct range {
    double from, to;
    double step; /* or the factor; it leads from `from` towards `to` */
    bool geometric;
    size_t count; /* no more than MAX_COMBINATIONS */
};

/* `step` is the text after the second colon. A refusal gives only the reason. */
bool range_make(double from, double to, const char *step, struct range *range, struct error *error);

/* The number that one would have typed: 1.5:3.5:0.1 has 1.8, not 1.8000000000000003. */
double range_at(const struct range *range, size_t index);

#endif
