#include "plot/charts/theory.h"

#include "base/clock.h"
#include "base/memory.h"
#include "engine/chain.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EVEN_GAPS = 128,      /* between the evenly spaced places of a curve */
    MAX_OWN_PLACES = 128, /* the scan's own values that are added to those */
    MAX_CURVES = 24
};

enum source { SOURCE_EXACT, SOURCE_GUIDE, SOURCE_COUNT };

/* One place on one curve. */
struct sample {
    bool known;
    double values[SOURCE_COUNT][MAX_OBSERVABLES];
};

struct theory {
    struct family fine;     /* the scan with one seed, and its own places on the axis */
    struct sample *samples; /* one for each of its combinations */
    size_t seed_count;      /* of the scan */
    double landmarks[MAX_CURVES];
    size_t landmark_count; /* distinct, and within the scan's range */
};

static void find_landmarks(struct theory *theory, const struct family *scan, struct interval range)
{
    for (size_t curve = 0; curve < scan->curve_count; curve += theory->seed_count) {
        const struct settings settings = family_settings(scan, curve, 0);
        const double at = settings_landmark(&settings, scan->axis);
        bool wanted = at >= range.low && at <= range.high;
        for (size_t i = 0; i < theory->landmark_count; i++)
            wanted &= theory->landmarks[i] != at;
        if (wanted)
            theory->landmarks[theory->landmark_count++] = at;
    }
}

static double even_place(struct interval range, size_t gap, bool logarithmic)
{
    const double low = range.low, high = range.high, share = (double)gap / EVEN_GAPS;
    const double place =
        logarithmic ? exp(log(low) + share * (log(high) - log(low))) : low + share * (high - low);
    return CLAMP(place, low, high);
}

/* Even places, and the scan's own and the landmarks, where a curve is likely to bend sharply. */
static void choose_real_places(struct theory *theory, struct grid *grid, const struct family *scan,
                               bool logarithmic)
{
    double *own = family_places(scan);
    const struct interval range = {own[0], own[scan->length - 1]};
    find_landmarks(theory, scan, range);
    double places[EVEN_GAPS + 1 + MAX_OWN_PLACES + MAX_CURVES];
    size_t count = 0;
    for (size_t gap = 0; gap <= EVEN_GAPS; gap++)
        places[count++] = even_place(range, gap, logarithmic);
    for (size_t i = 0; scan->length <= MAX_OWN_PLACES && i < scan->length; i++)
        places[count++] = own[i];
    for (size_t i = 0; i < theory->landmark_count; i++)
        places[count++] = theory->landmarks[i];
    free(own);
    gsl_sort(places, 1, count);

    union value values[COUNT_OF(places)];
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || places[i] > places[i - 1])
            values[distinct++].real = places[i];
    grid_set(grid, scan->axis, values, distinct);
}

/* Between whole numbers, sizes or choices there is nothing to work out. */
static void choose_listed_places(struct grid *grid, const struct family *scan)
{
    union value values[MAX_OWN_PLACES];
    const size_t count = LESSER(scan->length, MAX_OWN_PLACES);
    for (size_t i = 0; i < count; i++)
        values[i] =
            scan->grid.lists[scan->axis].values[i * (scan->length - 1) / GREATER(count - 1, 1)];
    grid_set(grid, scan->axis, values, count);
}

struct theory *theory_create(const struct family *scan, bool logarithmic)
{
    if (scan->axis == NO_PARAMETER || scan->curve_count / scan->grid.seed_count > MAX_CURVES)
        return NULL;
    struct theory *theory = allocate(1, sizeof *theory);
    theory->seed_count = scan->grid.seed_count;
    struct grid grid = grid_copy(&scan->grid);
    grid.seed_count = 1;
    if (family_parameter(scan)->kind == PARAMETER_REAL)
        choose_real_places(theory, &grid, scan, logarithmic);
    else
        choose_listed_places(&grid, scan);
    theory->fine = family_of(grid, scan->axis);
    theory->samples = allocate(grid_count(&grid), sizeof *theory->samples);
    return theory;
}

void theory_destroy(struct theory *theory)
{
    if (!theory)
        return;
    grid_free(&theory->fine.grid);
    free(theory->samples);
    free(theory);
}

/* Returns whether there was anything to do. */
static bool work_out(struct theory *theory, size_t curve, size_t place)
{
    struct sample *sample = &theory->samples[family_index(&theory->fine, curve, place)];
    if (sample->known)
        return false;
    sample->known = true;
    const struct settings settings = family_settings(&theory->fine, curve, place);
    if (settings_check(&settings, &(struct error){0})) {
        settings_exact(&settings, sample->values[SOURCE_EXACT]);
        settings_guide(&settings, sample->values[SOURCE_GUIDE]);
    } else {
        for (size_t i = 0; i < MAX_OBSERVABLES; i++)
            sample->values[SOURCE_EXACT][i] = sample->values[SOURCE_GUIDE][i] = NAN;
    }
    return true;
}

/* Coarse to fine, and a place on every curve at a time, so that equal curves stay equal. */
void theory_refine(struct theory *theory, double deadline)
{
    const size_t last = theory->fine.length - 1;
    for (size_t gap = (size_t)4 * EVEN_GAPS; gap > 0; gap /= 2)
        for (size_t place = 0; place < last + gap; place += gap) {
            bool worked = false;
            for (size_t curve = 0; curve < theory->fine.curve_count; curve++)
                worked |= work_out(theory, curve, LESSER(place, last));
            if (worked && clock_now() >= deadline)
                return;
        }
}

/* Empty unless there is a line to draw. */
static struct curve line_of(const struct theory *theory, size_t curve, enum source source,
                            const char *name)
{
    const struct family *fine = &theory->fine;
    struct curve line = {0};
    bool has_stroke = false;
    for (size_t place = 0; place < fine->length; place++) {
        const struct sample *sample = &theory->samples[family_index(fine, curve, place)];
        if (!sample->known)
            continue;
        const struct settings settings = family_settings(fine, curve, place);
        struct observable list[MAX_OBSERVABLES];
        const int found = observable_find(list, settings.model->observables(&settings, list), name);
        const double y = found == NO_OBSERVABLE ? NAN : sample->values[source][found];
        has_stroke |= isfinite(y) && line.count > 0 && !isnan(line.points[line.count - 1].y);
        curve_add(&line,
                  (struct point){.x = family_x(fine, &settings), .y = isfinite(y) ? y : NAN});
    }
    if (!has_stroke) {
        free(line.points);
        return (struct curve){0};
    }
    curve_sort(&line);
    return line;
}

static bool same_line(const struct curve *a, const struct curve *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        const double y = a->points[i].y, other = b->points[i].y;
        if (isnan(y) != isnan(other) || fabs(y - other) > 1e-9 * (1 + fabs(y)))
            return false;
    }
    return a->count == b->count;
}

/* Takes over the line's points. Only the first line of each label goes in the legend. */
static void add_line(struct plot *plot, struct curve line, enum colour colour, const char *label)
{
    bool labelled = false, drawn = line.count == 0;
    for (size_t i = 0; i < plot->curve_count; i++) {
        labelled |= strcmp(plot->curves[i].label.chars, label) == 0;
        drawn |= same_line(&plot->curves[i], &line);
    }
    if (drawn) {
        free(line.points);
        return;
    }
    struct curve *curve = plot_add_curve(plot, CURVE_DASHED, colour, labelled ? "" : label);
    curve->points = line.points;
    curve->count = line.count;
}

bool theory_add_curves(const struct theory *theory, const char *observable, struct plot *plot)
{
    size_t exact = 0;
    for (size_t i = 0; i < theory->fine.curve_count; i++) {
        const enum colour colour = curve_colour(i * theory->seed_count);
        const struct curve line = line_of(theory, i, SOURCE_EXACT, observable);
        exact += line.count > 0;
        if (line.count > 0)
            add_line(plot, line, colour, "exact");
        else
            add_line(plot, line_of(theory, i, SOURCE_GUIDE, observable), colour,
                     "infinite lattice");
    }
    if (plot->curve_count == 1)
        plot->curves[0].colour = COLOUR_EXACT;
    return exact == theory->fine.curve_count;
}

void theory_add_landmarks(const struct theory *theory, struct plot *plot)
{
    const char *word = family_parameter(&theory->fine)->landmark;
    for (size_t i = 0; i < theory->landmark_count; i++)
        plot_add_rule(plot, (struct rule){.vertical = true,
                                          .at = theory->landmarks[i],
                                          .label = strcmp(word, "tc") == 0 ? "Tc" : word,
                                          .colour = COLOUR_FAINT});
}
