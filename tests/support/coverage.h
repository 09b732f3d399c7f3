/* How often the error bars of many seeded runs are believed, and how often they are right. */
#ifndef SUPPORT_COVERAGE_H
#define SUPPORT_COVERAGE_H

#include "stats/estimate.h"

struct coverage {
    double runs;
    double verdicts[VERDICT_OK + 1]; /* counts */
    double covered;                  /* of the `ok` and `stuck`, those within two errors */
    double deviations;               /* their sum, in errors */
    double discarded;                /* steps, in all runs */
};

void coverage_add(struct coverage *coverage, const struct estimate *estimate);

/* Percentages. */
double coverage_of_verdict(const struct coverage *coverage, enum verdict verdict);
double coverage_within_two_errors(const struct coverage *coverage);

/* The mean distance from the exact value, in errors. */
double coverage_bias(const struct coverage *coverage);

#endif
