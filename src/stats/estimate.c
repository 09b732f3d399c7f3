#include "stats/estimate.h"

#include <float.h>
#include <math.h>

static const double STUCK_ERRORS = 5;

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_FROZEN] = "frozen", [VERDICT_DRIFTING] = "drifting",
        [VERDICT_SHORT] = "short",   [VERDICT_STUCK] = "stuck",
        [VERDICT_OK] = "ok",
    };
    return names[verdict];
}

double estimate_deviation(const struct estimate *estimate)
{
    if (!(estimate->error > 0))
        return NAN;
    /* An error can be smaller than the rounding of the two values. */
    const double rounding = DBL_EPSILON * fabs(estimate->exact);
    return (estimate->value - estimate->exact) / fmax(estimate->error, rounding);
}

void estimate_compare(struct estimate *estimate, double exact)
{
    estimate->exact = exact;
    if (estimate->verdict == VERDICT_OK && fabs(estimate_deviation(estimate)) > STUCK_ERRORS)
        estimate->verdict = VERDICT_STUCK;
}
