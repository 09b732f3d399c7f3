#include "engine/range.h"

#include "base/memory.h"
#include "engine/grid.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A point this share of a step from the end was meant to be the end, as in 0:1:0.333. */
static const double NEAR_ENOUGH = 0.01;

/* Powers lose more digits than sums do. */
enum { GEOMETRIC_DIGITS = 13 };

/* Each aims the step, and gives the number of steps from end to end. */

static bool measure_arithmetic(struct range *range, double *steps, struct error *error)
{
    if (range->step == 0)
        return refuse(error, "its step is 0");
    if (range->step < 0 && range->from < range->to)
        return refuse(error, "its step leads away from its end");
    range->step = copysign(range->step, range->to - range->from);
    *steps = (range->to - range->from) / range->step;
    return true;
}

static bool measure_geometric(struct range *range, double *steps, struct error *error)
{
    if (range->from == 0 || range->to == 0 || (range->from < 0) != (range->to < 0))
        return refuse(error, "a geometric range cannot reach 0");
    if (range->step <= 0 || range->step == 1)
        return refuse(error, "its factor must be above 0, and not 1");
    const double span = log(fabs(range->to)) - log(fabs(range->from));
    if (range->step < 1 && span > 0)
        return refuse(error, "its factor leads away from its end");
    if (range->step > 1 && span < 0)
        range->step = 1 / range->step;
    *steps = span / log(range->step);
    return true;
}

bool range_make(double from, double to, const char *step, struct range *range, struct error *error)
{
    *range = (struct range){.from = from, .to = to, .geometric = *step == 'x' || *step == 'X'};
    const char *number = step + range->geometric;
    char *end;
    range->step = strtod(number, &end);
    if (end == number || *end || !isfinite(range->step))
        return refuse(error, "its step must be a number, or x and a factor");

    double steps = 0;
    if (!(range->geometric ? measure_geometric : measure_arithmetic)(range, &steps, error))
        return false;
    steps = from == to ? 0 : fmax(ceil(steps - NEAR_ENOUGH), 1);
    if (steps >= MAX_COMBINATIONS)
        return refuse(error, "it has more than %s values", text_count(MAX_COMBINATIONS).chars);
    range->count = (size_t)steps + 1;
    return true;
}

double range_at(const struct range *range, size_t index)
{
    if (index == 0 || index + 1 == range->count)
        return index ? range->to : range->from;
    char digits[2 * DBL_MAX_10_EXP];
    if (range->geometric) {
        /* In two halves, since the whole power can overflow where the product does not. */
        const double half = pow(range->step, (double)index / 2);
        snprintf(digits, sizeof digits, "%.*g", GEOMETRIC_DIGITS, range->from * half * half);
    } else {
        const double offset = (double)index * range->step;
        const int first_place = (int)floor(log10(fmax(fabs(range->from), fabs(offset))));
        snprintf(digits, sizeof digits, "%.*f", GREATER(DBL_DIG - 1 - first_place, 0),
                 range->from + offset);
    }
    const double low = fmin(range->from, range->to), high = fmax(range->from, range->to);
    return fmin(fmax(strtod(digits, NULL), low), high) + 0.0;
}
