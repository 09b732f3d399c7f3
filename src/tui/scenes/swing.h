/* A parameter that moves back and forth by itself, and what the observables did on the way. */
#ifndef TUI_SCENES_SWING_H
#define TUI_SCENES_SWING_H

#include "tui/scenes/look.h"
#include "tui/slider.h"

enum { SWING_STOPS = 51, SWING_OBSERVABLES = 8 };

enum swing_leg { SWING_RISING, SWING_FALLING, SWING_LEGS };

struct swing {
    size_t parameter;
    struct slider slider; /* narrowed to the range */
    int stop;
    enum swing_leg leg;
    bool started;  /* the chains have been brought to a stop */
    double waited; /* seconds at this stop */
    double seen[MAX_MEMBERS][SWING_OBSERVABLES][SWING_LEGS][SWING_STOPS];
};

/* NULL if the parameter cannot move on a running chain. A range of NaN is the default. The caller
 * frees. */
struct swing *swing_create(const struct settings *settings, size_t parameter, struct interval range,
                           struct error *error);

/* Returns whether it is time for the next stop, which it then puts in `settings`. */
bool swing_advance(struct swing *swing, struct ensemble *ensemble, double seconds,
                   struct settings *settings);

struct plot swing_plot(const struct swing *swing, const struct sitter *sitters,
                       const struct observable *observable);

#endif
