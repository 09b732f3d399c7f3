/* tau(b) = b V(b) / V(1) approaches tau only as 1 / b, and 2 tau(2b) - tau(b) is free of that term.
 * M. Wallerberger, arXiv:1810.05079 (2018).
 *
 * What remains dies away exponentially, and is removed as if one mode made all the correlation.
 * Small bins, of which there are many, then do; larger ones can overrule them. */
#include "stats/plateau.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>

enum { FEWEST_BINS = 16, FEWEST_BINS_FOR_BOUND = 8, CORRECTION_ROUNDS = 3 };

/* In correlation times: the shortest run with a plateau, and one that nearly always has one. */
static const double SHORTEST_RUN = 100, AMPLE_RUN = 200;
/* The least bin of an ample run, in correlation times, for one mode and for several. */
static const double LEAST_BIN = 0.35, LEAST_MIXED_BIN = 1.2;
/* A slow mode with little variance decays more slowly than tau suggests. */
static const double DECAY_WEIGHT = 1.25;
/* Where there are several modes the slowest is partly missed. The next level then has this weight,
 * and tau is raised by this share of its error. */
static const double NEXT_LEVEL_WEIGHT = 0.4, ALLOWANCE = 0.25;
/* The errors by which larger bins overrule. A fall is the less likely, and the less harmful. */
static const double RISE_ERRORS = 4.5, FALL_ERRORS = 10;
/* The log-likelihood by which independent pairs must beat one mode, unless their tau is small. */
static const double PAIRS_EVIDENCE = 4;

struct curve {
    int count; /* of levels with enough bins */
    double tau[MAX_LEVELS], bins[MAX_LEVELS];
};

/* Samples that alternate cancel, and take as long to forget as those that persist. */
static double correlation_time(double tau)
{
    return fmax(tau, 1 / tau);
}

static double relative_error(const struct curve *curve, int level)
{
    return sqrt(2 / curve->bins[level]);
}

/* The curve of a series whose correlation is rho^t. */
static double one_mode_at(double tau, int level)
{
    double rho = (tau - 1) / (tau + 1);
    for (int k = 0; k < level; k++)
        rho *= rho;
    return tau - ldexp((tau * tau - 1) * (1 - rho), -level - 1);
}

/* The tau that one mode would have, from the correlation of neighbours. */
static double one_mode_tau(const struct curve *curve)
{
    return curve->tau[1] / fmax(2 - curve->tau[1], 1 / curve->bins[0]);
}

static double extrapolate(const struct curve *curve, int level)
{
    const double first =
        fmax(2 * curve->tau[level + 1] - curve->tau[level], curve->tau[level + 1] / 2);
    double tau = first;
    for (int round = 0; round < CORRECTION_ROUNDS; round++) {
        const double missed = tau - (2 * one_mode_at(tau, level + 1) - one_mode_at(tau, level));
        tau = fmax(first + missed, first / 2);
    }
    return tau;
}

/* From 0 if one mode explains this tau, to 1 if that is out by a quarter. */
static double mixedness(const struct curve *curve, double tau)
{
    return fmin(4 * (correlation_time(tau / one_mode_tau(curve)) - 1), 1);
}

/* Bins grow with the run, so that the bias falls with the noise. */
static double least_bin(const struct curve *curve, int level, double tau)
{
    /* The curve falls short by about the time in which correlations decay, over the bin size. */
    const double decay = ldexp(fabs(1 - curve->tau[level + 1] / tau), level + 1);
    const double time = fmax(correlation_time(tau), DECAY_WEIGHT * decay);
    return (LEAST_BIN + (LEAST_MIXED_BIN - LEAST_BIN) * mixedness(curve, tau)) * time *
           sqrt(sqrt(curve->bins[0] / (AMPLE_RUN * time)));
}

/* Only the shape of one mode can be followed from where the curve still nearly doubles. */
static bool is_climbing(const struct curve *curve, int level, double tau)
{
    return curve->tau[level + 1] > curve->tau[level] * (2 - mixedness(curve, tau) / 2);
}

static bool is_overruled(const struct curve *curve, int level, double tau)
{
    for (int k = level + 2; k < curve->count; k++) {
        const double error = relative_error(curve, k);
        if (curve->tau[k] > tau * (1 + RISE_ERRORS * error) ||
            curve->tau[k] * (1 + FALL_ERRORS * error) < fmin(tau, curve->tau[level + 1]))
            return true;
    }
    return false;
}

/* The curve of antithetic pairs is flat from bins of two, however small its tau. The differences
 * between neighbouring bins are independent from level to level, and so give a likelihood. */
static bool is_made_of_pairs(const struct curve *curve)
{
    const double flat = curve->tau[1], tau = one_mode_tau(curve);
    double evidence = 0;
    for (int k = 1; k + 1 < curve->count; k++) {
        const double seen = 2 * curve->tau[k] - curve->tau[k + 1];
        const double mode = 2 * one_mode_at(tau, k) - one_mode_at(tau, k + 1);
        evidence += curve->bins[k + 1] / 2 * (log(mode / flat) + seen / mode - seen / flat);
    }
    return evidence > PAIRS_EVIDENCE * fmin(flat, 1) && !is_overruled(curve, 0, flat);
}

static struct plateau reading(int level, double tau, double error)
{
    return (struct plateau){level, tau, tau * error, AMPLE_RUN * correlation_time(tau)};
}

static struct plateau read_from(const struct curve *curve, int level, double tau, double mixed)
{
    const double weight = level + 2 < curve->count ? NEXT_LEVEL_WEIGHT * mixed : 0;
    if (weight > 0)
        tau += weight * (extrapolate(curve, level + 1) - tau);
    /* The extrapolation weighs two independent powers by 3/2 and -1/2. */
    const double error = sqrt(2.5 * (1 + weight)) * relative_error(curve, level + 1);
    if (tau > one_mode_tau(curve))
        tau *= 1 + ALLOWANCE * mixed * error;
    return reading(level + 1, tau, error);
}

static struct plateau search(const struct curve *curve)
{
    if (curve->count > 2 && curve->tau[1] > 0 && is_made_of_pairs(curve))
        return reading(1, curve->tau[1], sqrt(2) * relative_error(curve, 1));
    bool any_overruled = false;
    for (int level = 0; level + 1 < curve->count; level++) {
        const double tau = extrapolate(curve, level);
        if (!(tau > 0) || ldexp(1, level) < least_bin(curve, level, tau) ||
            is_climbing(curve, level, tau))
            continue;
        if (!is_overruled(curve, level, tau))
            return read_from(curve, level, tau, any_overruled ? 1 : mixedness(curve, tau));
        any_overruled = true;
    }
    return (struct plateau){.level = NO_PLATEAU};
}

static bool falls_after(const struct curve *curve, int level)
{
    for (int k = level + 1; k < curve->count; k++)
        if (curve->tau[k] * (1 + relative_error(curve, k)) < curve->tau[level])
            return true;
    return false;
}

/* The highest point of a rising curve, or where a falling one has stopped. */
static struct plateau bound(const struct curve *curve)
{
    int best = GREATER(curve->count - 1, 0);
    if (curve->tau[best] >= 1)
        for (int k = 0; curve->bins[k] >= FEWEST_BINS_FOR_BOUND; k++)
            best = curve->tau[k] > curve->tau[best] ? k : best;
    else
        for (best = 0; falls_after(curve, best);)
            best++;
    return reading(NO_PLATEAU, curve->tau[best], relative_error(curve, best));
}

struct plateau plateau_find(const struct level *levels, size_t count)
{
    struct curve curve = {0};
    for (size_t k = 0; k < count; k++) {
        curve.tau[k] = ldexp(levels[k].variance / levels[0].variance, (int)k);
        curve.bins[k] = (double)levels[k].bins;
        curve.count += levels[k].bins >= FEWEST_BINS;
    }
    struct plateau plateau = search(&curve);
    if (plateau.level == NO_PLATEAU)
        return bound(&curve);
    if (curve.bins[0] < SHORTEST_RUN * correlation_time(plateau.tau)) {
        plateau.level = NO_PLATEAU;
        return plateau;
    }
    /* The uncorrected curve, which is the one that is shown, arrives later. */
    while (plateau.level + 1 < curve.count &&
           correlation_time(curve.tau[plateau.level] / plateau.tau) >
               1.1 + relative_error(&curve, plateau.level))
        plateau.level++;
    return plateau;
}
