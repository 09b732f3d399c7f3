/* Chains that run in step and differ in one parameter, with what is needed to draw them. */
#ifndef ENGINE_ENSEMBLE_H
#define ENGINE_ENSEMBLE_H

#include "engine/chain.h"
#include "engine/history.h"

enum { MAX_MEMBERS = 4, MAX_MARKS = 16 };

/* The first member has `settings`; each other has its own value of the `varied` parameter. */
struct lineup {
    struct settings settings;
    int varied; /* NO_PARAMETER if there is one member */
    union value values[MAX_MEMBERS];
    size_t count;
};

struct member {
    struct chain *chain;
    struct history *histories[MAX_OBSERVABLES]; /* of the measured observables */
    struct estimate estimates[MAX_OBSERVABLES]; /* of the visible ones, as of the last refresh */
    struct listener listener;                   /* hears the chain until it is changed */
    double timed_seconds, timed_steps;          /* of running flat out, since the averages began */
};

struct ensemble {
    struct lineup lineup;
    struct member members[MAX_MEMBERS];
    bool fresh;                /* the estimates are up to date */
    uint64_t marks[MAX_MARKS]; /* the steps at which the latest changes were marked */
    size_t mark_count;
};

struct ensemble *ensemble_create(const struct lineup *lineup, uint64_t seed, uint64_t discard,
                                 struct error *error);
void ensemble_destroy(struct ensemble *ensemble);

bool ensemble_can_change(const struct ensemble *ensemble, const struct settings *settings);

/* Keeps the configurations and zeroes the averages. A refusal changes nothing. */
bool ensemble_change(struct ensemble *ensemble, const struct settings *settings,
                     struct error *error);
void ensemble_zero(struct ensemble *ensemble);
void ensemble_mark(struct ensemble *ensemble);

/* Those of the member that is furthest behind. */
uint64_t ensemble_steps(const struct ensemble *ensemble);

bool ensemble_run(struct ensemble *ensemble, uint64_t goal, double deadline, struct error *error);
void ensemble_refresh(struct ensemble *ensemble);

/* The observables that are results; the hidden ones come after them. */
size_t member_visible_count(const struct member *member);

/* NULL if the member has no such observable. */
const struct estimate *member_estimate(const struct member *member, const char *name);

#endif
