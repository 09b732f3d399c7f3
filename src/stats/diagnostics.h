/* Checks on a series, on two chains and on a set of counts. Each is NaN where it is undefined. */
#ifndef STATS_DIAGNOSTICS_H
#define STATS_DIAGNOSTICS_H

#include "stats/estimate.h"

/* rho(0) to rho(lags - 1). */
void autocorrelation(const double *series, size_t length, double *rho, size_t lags);

/* Gelman and Rubin's R-hat, from the estimates of one mean by two chains. */
double r_hat(const struct estimate *first, const struct estimate *second);

struct chi_squared {
    double statistic, p_value; /* NaN until five counts a class are expected */
};

/* Pearson's test that all the classes are equally likely. */
struct chi_squared chi_squared_uniform(const uint64_t *counts, size_t classes);

#endif
