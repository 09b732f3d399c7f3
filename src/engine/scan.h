/* Many chains at once, over threads. */
#ifndef ENGINE_SCAN_H
#define ENGINE_SCAN_H

#include "engine/chain.h"
#include "engine/setup.h"

/* An estimate without its binning table. */
struct result {
    char name[24];
    double value, error, tau, tau_error, exact;
    enum verdict verdict;
};

/* What one combination gave: a result for each visible observable. */
struct outcome {
    struct combination combination;
    uint64_t steps;
    struct result *results;
    size_t result_count;
};

struct outcome outcome_of(struct chain *chain);
void outcome_free(struct outcome *outcome);

/* NULL if the combination has no such observable. */
const struct result *outcome_find(const struct outcome *outcome, const char *name);

/* Calls job(context, 0) to job(context, count - 1) on up to `threads` threads, and waits. */
void run_in_parallel(void (*job)(void *context, size_t index), void *context, size_t count,
                     int threads);

#endif
