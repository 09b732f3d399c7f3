/* Every combination of some lists of values, in a fixed order. */
#ifndef ENGINE_GRID_H
#define ENGINE_GRID_H

#include "model/settings.h"

enum { MAX_COMBINATIONS = 1000000 };

/* A real that is NaN stands for the parameter's landmark, which may depend on the others. */
struct value_list {
    union value *values;
    size_t count; /* 0 leaves the default */
};

/* Owns its lists. */
struct grid {
    const struct model *model;
    enum use use;
    struct value_list lists[MAX_PARAMETERS];
    uint64_t *seeds;
    size_t seed_count; /* at least 1 */
};

struct combination {
    struct settings settings;
    uint64_t seed;
};

/* The grid of this one combination, with a list for each parameter that was given. */
struct grid grid_single(const struct settings *settings, uint64_t seed);
struct grid grid_copy(const struct grid *grid);
void grid_free(struct grid *grid);

/* Copies the values. */
void grid_set(struct grid *grid, size_t parameter, const union value *values, size_t count);

/* Counts no further than MAX_COMBINATIONS + 1. */
size_t grid_count(const struct grid *grid);

/* The first parameter varies most slowly, and the seed fastest. */
struct combination grid_combination(const struct grid *grid, size_t index);

/* Which value of a parameter's list a combination has. */
size_t grid_position(const struct grid *grid, size_t index, size_t parameter);

/* Whether a combination differs from an earlier one only in parameters that have no effect. */
bool grid_repeats(const struct grid *grid, size_t index);

/* Says in `error` which combination it is about, if there are several. Returns false. */
bool grid_blame(const struct grid *grid, size_t index, struct error *error);

/* The parameter to plot against: the one with the longest list, numbers before choices.
 * NO_PARAMETER if no list has two values. */
int grid_axis(const struct grid *grid);

#endif
