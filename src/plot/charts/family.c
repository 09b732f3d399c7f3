#include "plot/charts/family.h"

#include "base/memory.h"

#include <gsl/gsl_sort_double.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

struct family family_of(struct grid grid, int axis)
{
    struct family family = {.grid = grid, .axis = axis, .stride = 1, .length = grid.seed_count};
    if (axis != NO_PARAMETER) {
        family.length = grid.lists[axis].count;
        while (family.length > 1 && grid_position(&grid, family.stride, axis) == 0)
            family.stride++;
    }
    family.curve_count = grid_count(&grid) / family.length;
    return family;
}

size_t family_index(const struct family *family, size_t curve, size_t place)
{
    const size_t stride = family->stride;
    return (curve / stride * family->length + place) * stride + curve % stride;
}

struct settings family_settings(const struct family *family, size_t curve, size_t place)
{
    return grid_combination(&family->grid, family_index(family, curve, place)).settings;
}

const struct parameter *family_parameter(const struct family *family)
{
    return &family->grid.model->parameters[family->axis];
}

double family_x(const struct family *family, const struct settings *settings)
{
    return parameter_to_number(family_parameter(family), settings->values[family->axis]);
}

double *family_places(const struct family *family)
{
    double *places = allocate(family->length, sizeof *places);
    for (size_t i = 0; i < family->length; i++) {
        const struct settings settings = family_settings(family, 0, i);
        places[i] = family_x(family, &settings);
    }
    gsl_sort(places, 1, family->length);
    return places;
}

static struct text describe(const struct parameter *parameter, union value value)
{
    if (parameter->kind == PARAMETER_CHOICE)
        return parameter_format(parameter, value);
    if (parameter->kind != PARAMETER_REAL)
        return text_of("%s %s", parameter->label, parameter_format(parameter, value).chars);
    return isnan(value.real) ? text_of("%s %s", parameter->label, parameter->landmark)
                             : text_of("%s %.6g", parameter->label, value.real);
}

struct text family_label(const struct family *family, size_t curve)
{
    struct text label = {""};
    const struct grid *grid = &family->grid;
    const size_t index = family_index(family, curve, 0);
    const struct combination combination = grid_combination(grid, index);
    for (size_t i = 0; i < grid->model->parameter_count; i++) {
        const struct value_list *list = &grid->lists[i];
        if ((int)i == family->axis || list->count < 2)
            continue;
        const union value value = list->values[grid_position(grid, index, i)];
        const struct settings last = family_settings(family, curve, family->length - 1);
        if (settings_applies(&combination.settings, i) || settings_applies(&last, i))
            text_append(&label, "%s%s", label.chars[0] ? ", " : "",
                        describe(&grid->model->parameters[i], value).chars);
    }
    if (family->axis != NO_PARAMETER && grid->seed_count > 1)
        text_append(&label, "%sseed %" PRIu64, label.chars[0] ? ", " : "", combination.seed);
    return label;
}

static int compare_x(const void *a, const void *b)
{
    const struct point *first = a, *second = b;
    return (first->x > second->x) - (first->x < second->x);
}

void curve_sort(struct curve *curve)
{
    if (curve->count > 1)
        qsort(curve->points, curve->count, sizeof *curve->points, compare_x);
}
