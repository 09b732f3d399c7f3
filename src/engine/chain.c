#include "engine/chain.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The clock is read after each slice of moves, and slices are sized to take about this long. */
static const double SLICE_SECONDS = 0.0005;
static const int64_t FIRST_SLICE = 4096, LARGEST_SLICE = INT64_C(1) << 24;

static void free_series(struct chain *chain)
{
    for (size_t i = 0; i < MAX_OBSERVABLES; i++) {
        free(chain->batch.series[i]);
        chain->batch.series[i] = NULL;
    }
}

void chain_zero(struct chain *chain)
{
    struct quantity quantities[MAX_OBSERVABLES];
    for (size_t i = 0; i < chain->observable_count; i++)
        quantities[i] = chain->observables[i].quantity;
    /* Dropping independent samples by their look would bias the rest. */
    const bool keep_all = chain->settings.model->independent && chain->discard == DISCARD_AUTO;
    analysis_destroy(chain->analysis);
    chain->analysis =
        analysis_create(quantities, chain->observable_count, keep_all ? 0 : chain->discard);
    chain->zeroed_at = chain->steps;
}

static void adopt(struct chain *chain, const struct settings *settings)
{
    chain->settings = *settings;
    chain->observable_count = settings->model->observables(settings, chain->observables);
    free_series(chain);
    for (size_t i = 0; i < chain->observable_count; i++)
        if (chain->observables[i].quantity.statistic == STATISTIC_MEAN)
            chain->batch.series[i] = allocate(BATCH_CAPACITY, sizeof(double));
    chain->slice = FIRST_SLICE;
    chain->exact_known = false;
    chain_zero(chain);
}

struct chain *chain_create(const struct settings *settings, uint64_t seed, uint64_t discard,
                           struct error *error)
{
    if (!settings_check(settings, error))
        return NULL;
    void *state = settings->model->create(settings, settings_key(settings, seed), error);
    if (!state)
        return NULL;
    struct chain *chain = allocate(1, sizeof *chain);
    *chain = (struct chain){.seed = seed, .discard = discard, .state = state};
    adopt(chain, settings);
    return chain;
}

void chain_destroy(struct chain *chain)
{
    if (!chain)
        return;
    chain->settings.model->destroy(chain->state);
    analysis_destroy(chain->analysis);
    free_series(chain);
    free(chain);
}

bool chain_can_change(const struct chain *chain, const struct settings *settings)
{
    const struct model *model = settings->model;
    for (size_t i = 0; i < model->parameter_count; i++)
        if (model->parameters[i].restarts && settings->given[i] &&
            !parameter_equal(&model->parameters[i], chain->settings.values[i], settings->values[i]))
            return false;
    return model->change != NULL;
}

bool chain_change(struct chain *chain, const struct settings *settings, struct error *error)
{
    if (!settings_check(settings, error) || !settings->model->change(chain->state, settings, error))
        return false;
    adopt(chain, settings);
    return true;
}

/* Calls one of the model's ways to run, and passes on the steps that it finished. */
static bool run_batch(struct chain *chain, bool (*run)(void *, struct batch *, struct error *),
                      uint64_t wanted, int64_t *moves, struct error *error)
{
    struct batch *batch = &chain->batch;
    batch->wanted = (size_t)LESSER(wanted, BATCH_CAPACITY);
    batch->count = 0;
    batch->moves = *moves;
    const bool ran = run(chain->state, batch, error);
    *moves = batch->moves;
    if (batch->count == 0)
        return ran;

    const double *const *series = (const double *const *)batch->series;
    analysis_add(chain->analysis, series, batch->count);
    chain->steps += batch->count;
    const struct listener listener = chain->listener;
    return (!listener.hear || listener.hear(listener.context, series, batch->count, error)) && ran;
}

bool chain_run(struct chain *chain, uint64_t goal, double deadline, struct error *error)
{
    const struct model *model = chain->settings.model;
    for (double now = clock_now(); chain->steps < goal;) {
        int64_t moves = chain->slice;
        while (moves > 0 && chain->steps < goal)
            if (!run_batch(chain, model->advance, goal - chain->steps, &moves, error))
                return false;
        const double before = now;
        now = clock_now();
        if (now - before > 2 * SLICE_SECONDS)
            chain->slice = GREATER(chain->slice / 2, FIRST_SLICE);
        else if (now - before < SLICE_SECONDS && moves <= 0)
            chain->slice = LESSER(2 * chain->slice, LARGEST_SLICE);
        if (now >= deadline)
            break;
    }
    return true;
}

bool chain_move(struct chain *chain, int64_t *moves, struct error *error)
{
    const struct model *model = chain->settings.model;
    if (*moves > 1 || !model->move)
        return run_batch(chain, model->advance, 1, moves, error);
    const bool moved = run_batch(chain, model->move, 1, moves, error);
    *moves = 0;
    return moved;
}

void chain_estimate(struct chain *chain, size_t observable, struct estimate *estimate)
{
    if (!chain->exact_known)
        settings_exact(&chain->settings, chain->exact);
    chain->exact_known = true;
    analysis_estimate(chain->analysis, observable, estimate);
    estimate_compare(estimate, chain->exact[observable]);
}

int observable_find(const struct observable *list, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (!list[i].hidden && strcmp(list[i].name, name) == 0)
            return (int)i;
    return NO_OBSERVABLE;
}

const char *observable_label(const struct observable *observable)
{
    return observable->label ? observable->label : observable->name;
}
