/* A running model with its statistics. The screen and the command line both drive this. */
#ifndef ENGINE_CHAIN_H
#define ENGINE_CHAIN_H

#include "model/settings.h"

enum { NO_OBSERVABLE = -1 };

/* Is shown every batch of steps, and may fail the run. */
struct listener {
    bool (*hear)(void *context, const double *const series[], size_t length, struct error *error);
    void *context;
};

/* Others may read the fields, and set the listener. */
struct chain {
    struct settings settings;
    uint64_t seed, discard;
    void *state; /* the model's */
    struct observable observables[MAX_OBSERVABLES];
    size_t observable_count;
    uint64_t steps;     /* since the start */
    uint64_t zeroed_at; /* the step at which the averages began */
    struct listener listener;

    struct analysis *analysis;
    struct batch batch;
    int64_t slice; /* the moves that fit in a moment */
    double exact[MAX_OBSERVABLES];
    bool exact_known;
};

/* NULL if the settings are refused or memory is short. `discard` may be DISCARD_AUTO. */
struct chain *chain_create(const struct settings *settings, uint64_t seed, uint64_t discard,
                           struct error *error);
void chain_destroy(struct chain *chain);

/* Whether the running chain can take these settings, or must be created anew. */
bool chain_can_change(const struct chain *chain, const struct settings *settings);

/* Keeps the configuration and zeroes the averages. A refusal changes nothing. */
bool chain_change(struct chain *chain, const struct settings *settings, struct error *error);
void chain_zero(struct chain *chain);

/* Runs until `steps` reaches `goal` or clock_now() reaches `deadline`, which may be INFINITY. */
bool chain_run(struct chain *chain, uint64_t goal, double deadline, struct error *error);

/* Makes about this many moves, or exactly one if one is asked for. Stops at the end of a step, and
 * takes what it made from `moves`. */
bool chain_move(struct chain *chain, int64_t *moves, struct error *error);

void chain_estimate(struct chain *chain, size_t observable, struct estimate *estimate);

/* The index of the visible observable with this name, or NO_OBSERVABLE. */
int observable_find(const struct observable *list, size_t count, const char *name);
const char *observable_label(const struct observable *observable);

#endif
