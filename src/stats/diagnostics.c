#include "stats/diagnostics.h"

#include "base/memory.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fft_halfcomplex.h>
#include <gsl/gsl_fft_real.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum { FEWEST_EXPECTED = 5 };

/* The deviations from the mean, scaled so that their squares cannot overflow. */
static void centre(const double *series, size_t length, double *deviations)
{
    double largest = DBL_MIN;
    for (size_t i = 0; i < length; i++)
        largest = GREATER(largest, fabs(series[i] - series[0]));
    for (size_t i = 0; i < length; i++)
        deviations[i] = (series[i] - series[0]) / largest;
    const double mean = gsl_stats_mean(deviations, 1, length);
    for (size_t i = 0; i < length; i++)
        deviations[i] -= mean;
}

/* The transform of the power spectrum, with enough zeros that the ends do not meet. */
void autocorrelation(const double *series, size_t length, double *rho, size_t lags)
{
    size_t size = 2;
    while (size < length + LESSER(lags, length))
        size *= 2;
    double *work = allocate(size, sizeof *work);
    centre(series, length, work);
    gsl_fft_real_radix2_transform(work, 1, size);
    work[0] *= work[0];
    work[size / 2] *= work[size / 2];
    for (size_t i = 1; i < size / 2; i++) {
        work[i] = work[i] * work[i] + work[size - i] * work[size - i];
        work[size - i] = 0;
    }
    gsl_fft_halfcomplex_radix2_backward(work, 1, size);
    for (size_t lag = 0; lag < lags; lag++)
        rho[lag] = lag < length && work[0] > 0 ? work[lag] / work[0] : NAN;
    free(work);
}

/* A. Gelman and D. B. Rubin, Statistical Science 7, 457 (1992). */
double r_hat(const struct estimate *first, const struct estimate *second)
{
    const double within = hypot(first->naive_error * sqrt((double)first->kept / 2),
                                second->naive_error * sqrt((double)second->kept / 2));
    if (!(within > 0))
        return NAN;
    const double length = (double)LESSER(first->kept, second->kept);
    return hypot(sqrt(1 - 1 / length), (first->value - second->value) / within / sqrt(2));
}

struct chi_squared chi_squared_uniform(const uint64_t *counts, size_t classes)
{
    double total = 0;
    for (size_t i = 0; i < classes; i++)
        total += (double)counts[i];
    const double expected = total / (double)classes;
    if (classes < 2 || expected < FEWEST_EXPECTED)
        return (struct chi_squared){NAN, NAN};
    double statistic = 0;
    for (size_t i = 0; i < classes; i++)
        statistic += ((double)counts[i] - expected) * ((double)counts[i] - expected) / expected;
    return (struct chi_squared){statistic, gsl_cdf_chisq_Q(statistic, (double)(classes - 1))};
}
