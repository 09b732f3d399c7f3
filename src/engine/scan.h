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
    uint64_t steps, discarded;
    double work; /* of a step: 1, unless it covers only a share of a sweep */
    struct result *results;
    size_t result_count;
    double seconds; /* that the steps took, if scan_run made them */
};

struct result result_of(const char *name, const struct estimate *estimate);

struct outcome outcome_of(struct chain *chain);
void outcome_free(struct outcome *outcome);

/* NULL if the combination has no such observable. */
const struct result *outcome_find(const struct outcome *outcome, const char *name);

/* Calls job(context, 0) to job(context, count - 1) on up to `threads` threads, and waits. */
void run_in_parallel(void (*job)(void *context, size_t index), void *context, size_t count,
                     int threads);

/* Share `index` of `count`, from 0. A count of 0 means the whole. */
struct shard {
    uint64_t index, count;
};

/* Every combination of a setup's grid, repeats apart. The functions are called one at a time, but
 * from any thread. */
struct scan {
    const struct setup *setup;
    struct shard shard;
    struct listener listener; /* of every chain, so it suits one combination only */

    /* Is given the outcomes in the grid's order, each with its index there, and then owns them. */
    bool (*receive)(void *context, size_t index, struct outcome outcome, struct error *error);
    /* Optional. Is shown each chain that has finished, in any order. */
    bool (*inspect)(void *context, struct chain *chain, struct error *error);
    /* Optional. Is told the share of the work that is done, many times a second. False ends the
     * scan early, which is no failure: every outcome that is ready is still received. */
    bool (*watch)(void *context, double share);
    void *context;
};

/* If a combination fails, exactly those before it are received. */
bool scan_run(const struct scan *scan, struct error *error);

#endif
