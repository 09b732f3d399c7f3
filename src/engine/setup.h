/* What a command line or a step of a lesson asks to simulate and to show. */
#ifndef ENGINE_SETUP_H
#define ENGINE_SETUP_H

#include "engine/grid.h"

/* The plots that can fill the screen's second place, as --view names them. */
enum view {
    VIEW_DEFAULT,
    VIEW_BINNING,
    VIEW_AUTOCORRELATION,
    VIEW_HISTOGRAM,
    VIEW_TAU,
    VIEW_COUNT
};

extern const char *const view_names[VIEW_COUNT];

struct setup {
    struct grid grid;
    bool seed_given;  /* otherwise it was drawn afresh */
    uint64_t steps;   /* 0 for the default */
    uint64_t discard; /* or DISCARD_AUTO */
    int threads;
    char observable[128]; /* to show first; or, with commas between, all to print; or empty */
    enum view view;       /* VIEW_TAU makes a scan plot tau in place of the value */

    double speed; /* steps a second: 0 for the default, INFINITY for flat out */
    int versus;   /* the parameter in which a second chain differs, or NO_PARAMETER */
    union value versus_value;
    int swing; /* the parameter that moves back and forth by itself, or NO_PARAMETER */
    struct interval swing_range; /* NaN for the default */
};

/* Unpredictable, and short enough to type. */
uint64_t fresh_seed(void);

/* Every default, for the grid, which the setup then owns. */
struct setup setup_default(struct grid grid);
void setup_free(struct setup *setup);

/* Whether a parameter has an effect on any of the setup's chains. */
bool setup_applies(const struct setup *setup, size_t parameter);

void setup_show(struct setup *setup, const char *observables);

/* Whether `run` prints and plots the observable with this name. */
bool setup_shows(const struct setup *setup, const char *observable);

/* The steps that a combination makes when there is no screen. */
uint64_t setup_steps(const struct setup *setup, const struct settings *settings);

/* The command that repeats the setup, seed included: "ergodic [run] MODEL OPTION...". It is safe to
 * paste into a shell, and long lists are written as ranges where they are such. The caller
 * frees. */
char *setup_command(const struct setup *setup);

#endif
