/* A model is a constant descriptor. Options, sliders, columns and panels are all made from it. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "model/parameter.h"
#include "stats/analysis.h"

enum { MAX_PARAMETERS = 8, MAX_OBSERVABLES = 66, BATCH_CAPACITY = 1024 };

/* The screen has its own defaults, and can show a chain that never yields a sample. */
enum use { USE_RUN, USE_LIVE };

/* A value for each of a model's parameters. */
struct settings {
    const struct model *model;
    enum use use;
    union value values[MAX_PARAMETERS];
    bool given[MAX_PARAMETERS]; /* by the user; the others are defaults */
};

struct observable {
    char name[24];     /* in options and CSV: heat_capacity */
    const char *label; /* on the screen, if that differs: heat capacity */
    const char *brief; /* where that is too long: heat cap. */
    struct quantity quantity;
    double spacing; /* between its possible values, or 0 if they are not evenly spaced */
    bool hidden;    /* a column of the raw series, but not a result */
    bool technique; /* describes the algorithm, not the distribution */
    bool work;      /* its mean is a step's work, in sweeps */
};

/* A request for steps, and their measurements. A step is made of moves: a sweep of attempts, a
 * cluster of sites, a sample of coin tosses. */
struct batch {
    double *series[MAX_OBSERVABLES]; /* one for each measured observable */
    size_t wanted;                   /* steps: from 1 to BATCH_CAPACITY */
    size_t count;                    /* steps finished; starts at 0 */
    int64_t moves;                   /* the allowance, which the model counts down */
};

struct model {
    const char *name;
    const char *summary;
    const char *footnote; /* under a table of its results; or NULL */
    const struct parameter *parameters;
    size_t parameter_count;
    bool independent; /* its samples have no transient */

    /* Questions about settings. All are quick enough to be asked while a slider moves. */

    /* Optional. Sets the parameters that were not given and have no constant default. */
    void (*complete)(struct settings *settings);
    /* Optional. Refuses combinations that are meaningless or could never finish. */
    bool (*check)(const struct settings *settings, struct error *error);
    /* Optional. False for a parameter that has no effect, as sigma has none on an exponential. */
    bool (*applies)(const struct settings *settings, size_t parameter);
    /* Optional. The value of a parameter's landmark. */
    double (*landmark)(const struct settings *settings, size_t parameter);
    /* Optional. Narrows a slider whose ends depend on other parameters. */
    void (*fit_slider)(const struct settings *settings, size_t parameter, struct interval *slider);
    /* Lists the observables and returns their number. */
    size_t (*observables)(const struct settings *settings, struct observable *list);
    /* Optional. Overwrites the NaN of each observable whose value is known exactly. */
    void (*exact)(const struct settings *settings, double *values);
    /* Optional. Likewise for limits that are worth drawing but are not this system's values. */
    void (*guide)(const struct settings *settings, double *values);
    /* "sweep" */
    const char *(*step_name)(const struct settings *settings);
    /* Roughly, by a fixed rule: the time of one step with its analysis, and its moves. */
    double (*step_nanoseconds)(const struct settings *settings);
    double (*step_moves)(const struct settings *settings);

    /* A running chain. Its random numbers depend on `key` alone. */

    /* NULL if there is too little memory. */
    void *(*create)(const struct settings *settings, uint64_t key, struct error *error);
    void (*destroy)(void *state);
    /* Takes new values of parameters that do not restart, and keeps the configuration. */
    bool (*change)(void *state, const struct settings *settings, struct error *error);
    /* Runs until it has the steps wanted or has spent the moves, which it may overspend by about a
     * millisecond's worth. It can stop inside a step, and where it stops changes no result. */
    bool (*advance)(void *state, struct batch *batch, struct error *error);
    /* Optional. Makes exactly one move, and remembers it for the screen. */
    bool (*move)(void *state, struct batch *batch, struct error *error);
};

#endif
