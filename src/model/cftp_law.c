/* Read from the last backwards, the shared coins make a free walk from 0. All the walkers end in
 * state j if that walk visits both -j and states - 1 - j before it goes beyond either, so the laws
 * follow from the gambler's ruin. D. Siegmund, Ann. Probab. 4, 914 (1976). */
#include "model/cftp_law.h"

#include <math.h>
#include <string.h>

/* The chance that a walk has reached the top without touching a floor `depth` below it, for each
 * distance from the top at which it may start. */
struct ruin {
    int depth;
    double won[CFTP_MAX_STATES + 1];
};

struct meeting {
    int states, ticks;
    struct ruin deep, shallow;
    double at[CFTP_MAX_STATES]; /* the chance that all have met by now and are in this state */
    double anywhere;
};

static void ruin_tick(struct ruin *ruin)
{
    double above = 1;
    for (int distance = 1; distance < ruin->depth; distance++) {
        const double here = ruin->won[distance];
        ruin->won[distance] = (above + ruin->won[distance + 1]) / 2;
        above = here;
    }
}

static struct meeting meeting_begin(int states)
{
    return (struct meeting){.states = states, .deep = {states, {1}}, .shallow = {states - 1, {1}}};
}

/* The walk reached the top, and before that touched the shallow floor but not the deep one. */
static double top_came_last(const struct meeting *meeting, int distance)
{
    return fmax(meeting->deep.won[distance] - meeting->shallow.won[distance], 0);
}

static void meeting_run(struct meeting *meeting, int ticks)
{
    for (; meeting->ticks < ticks; meeting->ticks++) {
        ruin_tick(&meeting->deep);
        ruin_tick(&meeting->shallow);
    }
    meeting->anywhere = 0;
    for (int state = 0; state < meeting->states; state++) {
        meeting->at[state] =
            top_came_last(meeting, state) + top_came_last(meeting, meeting->states - 1 - state);
        meeting->anywhere += meeting->at[state];
    }
}

double cftp_chance_to_meet(int states, int ticks)
{
    struct meeting meeting = meeting_begin(states);
    meeting_run(&meeting, ticks);
    return meeting.anywhere;
}

/* The chance of needing to start further back than this is below the rounding error. */
static int farthest_start(int states)
{
    return 16 * states * states - 1;
}

static void law_with_same_coins(int states, int limit, double *values)
{
    struct meeting meeting = meeting_begin(states);
    double time = 0;
    for (int back = 1; back <= limit; back *= 2) {
        const double sooner = meeting.anywhere;
        meeting_run(&meeting, back);
        time += back * (meeting.anywhere - sooner);
    }
    for (int state = 0; state < states; state++)
        values[state] = meeting.at[state] / meeting.anywhere;
    values[states] = time / meeting.anywhere;
}

static void law_with_fresh_coins(int states, double *values)
{
    struct meeting meeting = meeting_begin(states);
    memset(values, 0, (states + 1) * sizeof *values);
    double still_apart = 1;
    for (int back = 1; back <= farthest_start(states); back *= 2) {
        meeting_run(&meeting, back);
        for (int state = 0; state < states; state++)
            values[state] += still_apart * meeting.at[state];
        values[states] += still_apart * meeting.anywhere * back;
        still_apart *= 1 - meeting.anywhere;
    }
}

static void make_uniform(int states, double *values)
{
    for (int state = 0; state < states; state++)
        values[state] = 1.0 / states;
}

/* Unfolded at the walls, the line is a ring of 2 * states places with a walker on every other one,
 * so by symmetry no place is favoured. The walkers have all met when one of the gaps between them,
 * which changes on half the ticks, has grown from 1 to `states`. */
static void law_of_merging(int states, double *values)
{
    make_uniform(states, values);
    values[states] = 2 * (states * states - 1) / 3.0;
}

void cftp_law(enum cftp_method method, int states, double *values)
{
    if (method == CFTP_PAST) {
        law_with_same_coins(states, farthest_start(states), values);
        make_uniform(states, values); /* which the sums give only to within rounding */
    } else if (method == CFTP_MERGE) {
        law_of_merging(states, values);
    } else if (method == CFTP_IMPATIENT) {
        law_with_same_coins(states, CFTP_IMPATIENT_LIMIT, values);
    } else if (method == CFTP_FRESH) {
        law_with_fresh_coins(states, values);
    } else if (method == CFTP_SHARED) {
        for (int state = 0; state < states; state++)
            values[state] = state == 0 || state == states - 1 ? 0.5 : 0;
        values[states] = states * (states - 1) / 2.0;
    }
}
