#include "engine/ensemble.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Members take turns of about this long, so that they stay in step. */
static const double TURN_NANOSECONDS = 1e6;

static struct settings member_settings(const struct lineup *lineup, size_t member)
{
    struct settings settings = lineup->settings;
    if (member > 0)
        settings_set(&settings, lineup->varied, lineup->values[member]);
    return settings;
}

static bool remember(void *context, const double *const series[], size_t length,
                     struct error *error)
{
    struct member *member = context;
    for (size_t i = 0; i < member->chain->observable_count; i++)
        if (member->histories[i])
            history_add(member->histories[i], series[i], length);
    const struct listener listener = member->listener;
    return !listener.hear || listener.hear(listener.context, series, length, error);
}

/* Gives each measured observable a history: its old one, if it was there `before`. */
static void match_histories(struct member *member, const struct observable *before)
{
    const struct chain *chain = member->chain;
    for (size_t i = 0; i < MAX_OBSERVABLES; i++) {
        const bool measured = i < chain->observable_count && chain->batch.series[i];
        if (!measured || !before || strcmp(before[i].name, chain->observables[i].name) != 0) {
            history_destroy(member->histories[i]);
            member->histories[i] = NULL;
        }
        if (measured && !member->histories[i])
            member->histories[i] = history_create(chain->steps);
    }
}

struct ensemble *ensemble_create(const struct lineup *lineup, uint64_t seed, uint64_t discard,
                                 struct error *error)
{
    struct ensemble *ensemble = allocate(1, sizeof *ensemble);
    ensemble->lineup = *lineup;
    for (size_t i = 0; i < lineup->count; i++) {
        struct member *member = &ensemble->members[i];
        const struct settings settings = member_settings(lineup, i);
        const bool twin = settings_key(&settings, seed) == settings_key(&lineup->settings, seed);
        member->chain = chain_create(&settings, twin ? seed + i : seed, discard, error);
        if (!member->chain) {
            ensemble_destroy(ensemble);
            return NULL;
        }
        member->chain->listener = (struct listener){remember, member};
        match_histories(member, NULL);
    }
    return ensemble;
}

void ensemble_destroy(struct ensemble *ensemble)
{
    for (size_t i = 0; ensemble && i < ensemble->lineup.count; i++) {
        chain_destroy(ensemble->members[i].chain);
        for (size_t j = 0; j < MAX_OBSERVABLES; j++)
            history_destroy(ensemble->members[i].histories[j]);
    }
    free(ensemble);
}

bool ensemble_can_change(const struct ensemble *ensemble, const struct settings *settings)
{
    return chain_can_change(ensemble->members[0].chain, settings);
}

static bool change_member(struct member *member, const struct settings *settings,
                          struct error *error)
{
    struct observable before[MAX_OBSERVABLES];
    memcpy(before, member->chain->observables, sizeof before);
    if (!chain_change(member->chain, settings, error))
        return false;
    match_histories(member, before);
    member->listener = (struct listener){0};
    member->timed_seconds = member->timed_steps = 0;
    return true;
}

bool ensemble_change(struct ensemble *ensemble, const struct settings *settings,
                     struct error *error)
{
    struct lineup lineup = ensemble->lineup;
    lineup.settings = *settings;
    struct settings each[MAX_MEMBERS];
    for (size_t i = 0; i < lineup.count; i++) {
        each[i] = member_settings(&lineup, i);
        if (!settings_check(&each[i], error))
            return false;
    }
    ensemble->fresh = false;
    for (size_t i = 0; i < lineup.count; i++)
        if (!change_member(&ensemble->members[i], &each[i], error))
            return false;
    ensemble->lineup = lineup;
    return true;
}

void ensemble_zero(struct ensemble *ensemble)
{
    for (size_t i = 0; i < ensemble->lineup.count; i++)
        chain_zero(ensemble->members[i].chain);
    ensemble->fresh = false;
}

void ensemble_mark(struct ensemble *ensemble)
{
    const uint64_t now = ensemble->members[0].chain->steps;
    if (now == (ensemble->mark_count ? ensemble->marks[0] : 0))
        return;
    memmove(ensemble->marks + 1, ensemble->marks, (MAX_MARKS - 1) * sizeof now);
    ensemble->marks[0] = now;
    ensemble->mark_count = LESSER(ensemble->mark_count + 1, MAX_MARKS);
}

uint64_t ensemble_steps(const struct ensemble *ensemble)
{
    uint64_t steps = UINT64_MAX;
    for (size_t i = 0; i < ensemble->lineup.count; i++)
        steps = LESSER(steps, ensemble->members[i].chain->steps);
    return steps;
}

static bool run_member(struct member *member, uint64_t goal, double deadline, bool timed,
                       struct error *error)
{
    const uint64_t steps = member->chain->steps;
    const double start = clock_now();
    const bool ran = chain_run(member->chain, goal, deadline, error);
    if (timed) {
        member->timed_seconds += clock_now() - start;
        member->timed_steps += (double)(member->chain->steps - steps);
    }
    return ran;
}

bool ensemble_run(struct ensemble *ensemble, uint64_t goal, double deadline, struct error *error)
{
    const struct settings *settings = &ensemble->lineup.settings;
    const uint64_t turn =
        (uint64_t)ceil(TURN_NANOSECONDS / settings->model->step_nanoseconds(settings));
    for (uint64_t steps = ensemble_steps(ensemble); steps < goal;
         steps = ensemble_steps(ensemble)) {
        /* A few steps on cold caches say nothing about an algorithm's speed. */
        const bool whole_turn = goal - steps > turn;
        ensemble->fresh = false;
        for (size_t i = 0; i < ensemble->lineup.count; i++)
            if (!run_member(&ensemble->members[i], whole_turn ? steps + turn : goal, deadline,
                            whole_turn, error))
                return false;
        if (clock_now() >= deadline)
            break;
    }
    return true;
}

size_t member_visible_count(const struct member *member)
{
    size_t count = member->chain->observable_count;
    while (member->chain->observables[count - 1].hidden)
        count--;
    return count;
}

void ensemble_refresh(struct ensemble *ensemble)
{
    for (size_t i = 0; !ensemble->fresh && i < ensemble->lineup.count; i++) {
        struct member *member = &ensemble->members[i];
        for (size_t j = 0; j < member_visible_count(member); j++)
            chain_estimate(member->chain, j, &member->estimates[j]);
    }
    ensemble->fresh = true;
}

const struct estimate *member_estimate(const struct member *member, const char *name)
{
    const struct chain *chain = member->chain;
    const int index = observable_find(chain->observables, chain->observable_count, name);
    return index == NO_OBSERVABLE ? NULL : &member->estimates[index];
}
