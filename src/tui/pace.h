/* How fast a scene runs: from one move a second to flat out. */
#ifndef TUI_PACE_H
#define TUI_PACE_H

#include "model/model.h"

struct pace {
    double speed; /* steps a second, or INFINITY; below 1, steps are made move by move */
    bool paused;
    double fraction; /* of a step, that is due but not yet granted */
};

/* One rung of the ladder 1, 3, 10, 30, ... up or down. */
void pace_shift(struct pace *pace, int direction, const struct settings *settings);

/* Moves a second, or 0 if the pace is one of whole steps. */
double pace_move_rate(const struct pace *pace, const struct settings *settings);

/* The goal after `seconds` more. What a slow machine could not do in time is forgiven. */
uint64_t pace_goal(struct pace *pace, uint64_t steps, uint64_t goal, double seconds);

/* "30 sweeps/s" */
struct text pace_label(const struct pace *pace, const struct settings *settings);

#endif
