/* One try at a sample, with all its restarts. Only `impatient` ever needs a second. */
#ifndef MODEL_CFTP_TRIAL_H
#define MODEL_CFTP_TRIAL_H

#include "model/cftp.h"
#include "stats/rng.h"

struct trial {
    enum cftp_method method;
    enum cftp_walls walls;
    int states;
    uint64_t key;    /* the chain's */
    uint64_t number; /* of the trials before this one */
};

struct trial cftp_next_trial(const struct cftp *cftp);

static inline bool looks_back(enum cftp_method method)
{
    return method == CFTP_PAST || method == CFTP_FRESH || method == CFTP_IMPATIENT;
}

/* The key of the coins for the attempt that begins at `start`. They are never stored. Where there
 * are several coins a tick, it seeds a generator that gives a word a tick. A set bit means
 * right. */
static inline uint64_t trial_coins(const struct trial *trial, int64_t start)
{
    const uint64_t key = rng_derive(trial->key, trial->number);
    return trial->method == CFTP_FRESH ? rng_derive(key, (uint64_t)start) : key;
}

/* The shared coin that is tossed at `time`, then those up to the next multiple of 64. */
static inline uint64_t shared_coins(uint64_t coins, int64_t time)
{
    return rng_derive(coins, (uint64_t)time / 64) >> (uint64_t)time % 64;
}

#endif
