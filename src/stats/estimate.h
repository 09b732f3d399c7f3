/* What is known about one quantity, and whether to believe it. What is unknown is NaN. */
#ifndef STATS_ESTIMATE_H
#define STATS_ESTIMATE_H

#include <stddef.h>
#include <stdint.h>

enum verdict { VERDICT_FROZEN, VERDICT_DRIFTING, VERDICT_SHORT, VERDICT_STUCK, VERDICT_OK };

enum { MAX_LEVELS = 64, NO_PLATEAU = -1 };

/* With fewer samples a variance has no error, and its value is left unknown. */
enum { FEWEST_FOR_VARIANCE = 3 };

/* The series in bins of 2^level samples. */
struct level {
    uint64_t bins;
    double mean, variance; /* of the bins */
    double error, error_of_error;
};

struct estimate {
    double value, error;
    double naive_error;    /* as if the samples were independent */
    double tau, tau_error; /* 1 + 2 sum rho(t), which is 1 for independent samples */
    double exact;
    enum verdict verdict;
    double steps_wanted; /* if short, about how many more would do */
    uint64_t kept, discarded;
    int plateau;        /* the level from which the error is flat, or NO_PLATEAU */
    size_t level_count; /* those with two bins or more */
    struct level levels[MAX_LEVELS];
};

const char *verdict_name(enum verdict verdict);

/* The signed distance from the exact value, in errors. */
double estimate_deviation(const struct estimate *estimate);

/* Records the exact value (or NaN), which can turn `ok` into `stuck` and changes nothing else. */
void estimate_compare(struct estimate *estimate, double exact);

#endif
