/* Stationary series of mean 0 and variance 1 whose autocorrelation times are known. */
#ifndef SUPPORT_SYNTHETIC_H
#define SUPPORT_SYNTHETIC_H

#include "stats/analysis.h"

enum { MAX_MODES = 4 };

enum motion {
    MOTION_NORMAL,    /* first-order autoregression */
    MOTION_TELEGRAPH, /* jumps between two values */
    MOTION_SQUARED,   /* the square of an autoregression, which is skewed */
    MOTION_ROTATING,  /* its correlation is rho^t cos(angle t) */
    MOTION_PAIRED,    /* independent pairs, with correlation rho inside each */
};

/* Has this share of the variance, and correlation rho^t unless its motion says otherwise. */
struct mode {
    double share, rho;
    enum motion motion;
    double angle;
};

/* A sum of independent modes. */
struct process {
    const char *name;
    size_t length;
    struct mode modes[MAX_MODES];
};

double process_tau(const struct process *process);

/* The caller frees it. */
double *process_series(const struct process *process, uint64_t seed);
double *autoregression(double rho, size_t length, uint64_t seed);

struct estimate estimate_mean(const double *series, size_t length, uint64_t discard);

#endif
