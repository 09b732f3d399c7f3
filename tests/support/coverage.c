#include "support/coverage.h"

#include <math.h>

void coverage_add(struct coverage *coverage, const struct estimate *estimate)
{
    coverage->runs++;
    coverage->verdicts[estimate->verdict]++;
    coverage->discarded += (double)estimate->discarded;
    if (estimate->verdict == VERDICT_OK || estimate->verdict == VERDICT_STUCK) {
        coverage->covered += fabs(estimate_deviation(estimate)) <= 2;
        coverage->deviations += estimate_deviation(estimate);
    }
}

double coverage_of_verdict(const struct coverage *coverage, enum verdict verdict)
{
    return 100 * coverage->verdicts[verdict] / coverage->runs;
}

static double believed(const struct coverage *coverage)
{
    return coverage->verdicts[VERDICT_OK] + coverage->verdicts[VERDICT_STUCK];
}

double coverage_within_two_errors(const struct coverage *coverage)
{
    return 100 * coverage->covered / believed(coverage);
}

double coverage_bias(const struct coverage *coverage)
{
    return coverage->deviations / believed(coverage);
}
