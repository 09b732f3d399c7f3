/* The error of our autocorrelation time beside that of pyblock's rule, on the same series.
 * Usage: tau [SEED] */
#include "base/memory.h"
#include "stats/rng.h"
#include "support/synthetic.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SERIES = 400, STANDARD_KINDS = 6 };

static const struct process processes[] = {
    {"independent", 4096, {{1, 0}}},
    {"AR(1) 0.9", 4096, {{1, 0.9}}},
    {"AR(1) 0.9", 65536, {{1, 0.9}}},
    {"AR(1) 0.99", 65536, {{1, 0.99}}},
    {"AR(1) -0.7", 65536, {{1, -0.7}}},
    {"0.5, and 5% at 0.995", 262144, {{0.95, 0.5}, {0.05, 0.995}}},
    {"AR(1) 0.5", 1000, {{1, 0.5}}},
    {"AR(1) 0.7", 500000, {{1, 0.7}}},
    {"AR(1) -0.3", 10000, {{1, -0.3}}},
    {"AR(1) -0.95", 100000, {{1, -0.95}}},
    {"0.95 under equal noise", 30000, {{0.5, 0.95}, {0.5, 0}}},
    {"0.8, and 20% at 0.98", 50000, {{0.8, 0.8}, {0.2, 0.98}}},
    {"noise, and 1% at 0.99", 200000, {{0.99, 0}, {0.01, 0.99}}},
    {"-0.6, and 10% at 0.95", 50000, {{0.9, -0.6}, {0.1, 0.95}}},
    {"four modes", 100000, {{0.4, 0.3}, {0.3, 0.8}, {0.2, 0.95}, {0.1, 0.99}}},
    {"telegraph 0.96", 50000, {{1, 0.96, MOTION_TELEGRAPH}}},
    {"squared 0.8", 20000, {{1, 0.8, MOTION_SQUARED}}},
    {"oscillating", 50000, {{1, 0.9, MOTION_ROTATING, 0.3}}},
    {"antithetic pairs", 1000000, {{1, -0.99, MOTION_PAIRED}}},
};

/* The first bin size B with B^3 > 2 n tau(B)^2, or NaN.
 * R. M. Lee and others, Phys. Rev. E 83, 066706 (2011), equation 14. */
static double pyblock_tau(const struct estimate *estimate)
{
    for (size_t level = 0; level < estimate->level_count; level++) {
        const double tau = pow(estimate->levels[level].error / estimate->naive_error, 2);
        if (ldexp(1, 3 * (int)level) > 2 * (double)estimate->kept * tau * tau)
            return tau;
    }
    return NAN;
}

/* Prints a row, and returns the ratio of the two errors. */
static double compare(const struct process *process, uint64_t key)
{
    const double tau = process_tau(process);
    double ours = 0, theirs = 0, answered = 0, bias = 0, covered = 0;
    for (uint64_t i = 0; i < SERIES; i++) {
        double *series = process_series(process, rng_derive(key, i));
        const struct estimate estimate = estimate_mean(series, process->length, 0);
        free(series);
        bias += estimate.tau / tau - 1;
        ours += pow(estimate.tau / tau - 1, 2);
        covered += fabs(estimate.tau - tau) <= 2 * estimate.tau_error;
        const double other = pyblock_tau(&estimate);
        if (!isnan(other)) {
            theirs += pow(other / tau - 1, 2);
            answered++;
        }
    }
    ours = sqrt(ours / SERIES);
    theirs = sqrt(theirs / answered);
    printf("%-24s %7zu %7.3g %8.3f %8.3f %6.2f %+7.3f %7.0f%%\n", process->name, process->length,
           tau, theirs, ours, ours / theirs, bias / SERIES, 100 * covered / SERIES);
    return ours / theirs;
}

int main(int argc, char **argv)
{
    const uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    printf("RMS relative error of tau over %d series; our bias; how often two of its errors cover "
           "it\n%-24s %7s %7s %8s %8s %6s %7s %8s\n",
           SERIES, "series", "length", "tau", "pyblock", "ergodic", "ratio", "bias", "covered");
    double logs = 0, worst = 0;
    for (size_t kinds = 1; kinds <= COUNT_OF(processes); kinds++) {
        const double ratio = compare(&processes[kinds - 1], rng_derive(seed, kinds));
        logs += log(ratio);
        worst = fmax(worst, ratio);
        if (kinds == STANDARD_KINDS || kinds == COUNT_OF(processes))
            printf("  these %zu ratios: geometric mean %.2f, largest %.2f\n", kinds,
                   exp(logs / (double)kinds), worst);
    }
    return worst <= 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
