/* Every combination of a grid running at once, a little at a time, for the screen. */
#ifndef ENGINE_SURVEY_H
#define ENGINE_SURVEY_H

#include "engine/scan.h"

/* Others may read the fields. */
struct survey {
    struct setup setup;
    size_t count;
    struct chain **chains;    /* each is created at its first turn */
    struct outcome *outcomes; /* as of each one's last assessment */
    struct lane *lanes;       /* one for each thread */
    bool endless;             /* it goes on past the setup's steps */
};

/* Copies the setup. Every combination has the defaults, and so the numbers, of `ergodic run`. */
struct survey *survey_create(const struct setup *setup, struct error *error);
void survey_destroy(struct survey *survey);

/* Runs the chains in turn, none beyond `goal` steps, until the deadline. */
bool survey_run(struct survey *survey, uint64_t goal, double deadline, struct error *error);
void survey_zero(struct survey *survey);

/* The fewest steps that a chain with more to make has made; UINT64_MAX when all have finished. */
uint64_t survey_steps(const struct survey *survey);

#endif
