#include "engine/grid.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *copy_of(const void *items, size_t count, size_t size)
{
    return count ? memcpy(allocate(count, size), items, count * size) : NULL;
}

struct grid grid_single(const struct settings *settings, uint64_t seed)
{
    struct grid grid = {.model = settings->model,
                        .use = settings->use,
                        .seeds = copy_of(&seed, 1, sizeof seed),
                        .seed_count = 1};
    for (size_t i = 0; i < grid.model->parameter_count; i++)
        if (settings->given[i])
            grid_set(&grid, i, &settings->values[i], 1);
    return grid;
}

struct grid grid_copy(const struct grid *grid)
{
    struct grid copy = *grid;
    for (size_t i = 0; i < MAX_PARAMETERS; i++)
        copy.lists[i].values =
            copy_of(grid->lists[i].values, grid->lists[i].count, sizeof(union value));
    copy.seeds = copy_of(grid->seeds, grid->seed_count, sizeof *grid->seeds);
    return copy;
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < MAX_PARAMETERS; i++)
        free(grid->lists[i].values);
    free(grid->seeds);
    *grid = (struct grid){0};
}

void grid_set(struct grid *grid, size_t parameter, const union value *values, size_t count)
{
    const struct value_list list = {copy_of(values, count, sizeof *values), count};
    free(grid->lists[parameter].values);
    grid->lists[parameter] = list;
}

static size_t length_of(const struct grid *grid, size_t parameter)
{
    return GREATER(grid->lists[parameter].count, 1);
}

size_t grid_count(const struct grid *grid)
{
    uint64_t count = grid->seed_count;
    for (size_t i = 0; i < MAX_PARAMETERS; i++)
        count = LESSER(count * length_of(grid, i), MAX_COMBINATIONS + 1);
    return (size_t)count;
}

size_t grid_position(const struct grid *grid, size_t index, size_t parameter)
{
    size_t stride = grid->seed_count;
    for (size_t i = parameter + 1; i < MAX_PARAMETERS; i++)
        stride *= length_of(grid, i);
    return index / stride % length_of(grid, parameter);
}

struct combination grid_combination(const struct grid *grid, size_t index)
{
    const struct model *model = grid->model;
    struct settings settings = settings_default(model, grid->use);
    bool at_landmark[MAX_PARAMETERS] = {false};
    for (size_t i = 0; i < model->parameter_count; i++) {
        if (grid->lists[i].count == 0)
            continue;
        const union value value = grid->lists[i].values[grid_position(grid, index, i)];
        at_landmark[i] = model->parameters[i].landmark && isnan(value.real);
        if (!at_landmark[i])
            settings_set(&settings, i, value);
    }
    for (size_t i = 0; i < model->parameter_count; i++)
        if (at_landmark[i])
            settings_set(&settings, i, (union value){.real = settings_landmark(&settings, i)});
    return (struct combination){settings, grid->seeds[index % grid->seed_count]};
}

bool grid_repeats(const struct grid *grid, size_t index)
{
    const struct settings settings = grid_combination(grid, index).settings;
    for (size_t i = 0; i < grid->model->parameter_count; i++)
        if (!settings_applies(&settings, i) && grid_position(grid, index, i) > 0)
            return true;
    return false;
}

bool grid_blame(const struct grid *grid, size_t index, struct error *error)
{
    const struct settings settings = grid_combination(grid, index).settings;
    struct text where = {""};
    for (size_t i = 0; i < grid->model->parameter_count; i++)
        if (grid->lists[i].count > 1 && settings_applies(&settings, i))
            text_append(&where, " --%s %s", grid->model->parameters[i].name,
                        settings_format(&settings, i).chars);
    if (!*where.chars)
        return false;
    return (error->fault == FAULT_INPUT ? refuse : fail)(error, "at%s: %s", where.chars,
                                                         error->message);
}

int grid_axis(const struct grid *grid)
{
    int axis = NO_PARAMETER;
    size_t best = 0;
    for (size_t i = 0; i < grid->model->parameter_count; i++) {
        const bool numeric = grid->model->parameters[i].kind != PARAMETER_CHOICE;
        const size_t merit = grid->lists[i].count + (numeric ? MAX_COMBINATIONS : 0);
        if (grid->lists[i].count > 1 && merit > best) {
            axis = (int)i;
            best = merit;
        }
    }
    return axis;
}
