#include "engine/scan.h"

#include "base/clock.h"
#include "base/memory.h"
#include "stats/rng.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double SECONDS_BETWEEN_LOOKS = 0.02;

/* How far threads may run ahead of a slow combination, which bounds the outcomes kept waiting. */
enum { WINDOW = 16384 };

struct result result_of(const char *name, const struct estimate *estimate)
{
    struct result result = {.value = estimate->value,
                            .error = estimate->error,
                            .tau = estimate->tau,
                            .tau_error = estimate->tau_error,
                            .exact = estimate->exact,
                            .verdict = estimate->verdict};
    snprintf(result.name, sizeof result.name, "%s", name);
    return result;
}

struct outcome outcome_of(struct chain *chain)
{
    struct outcome outcome = {.combination = {chain->settings, chain->seed},
                              .steps = chain->steps,
                              .work = 1,
                              .results = allocate(chain->observable_count, sizeof(struct result))};
    for (size_t i = 0; i < chain->observable_count; i++) {
        if (chain->observables[i].hidden)
            continue;
        struct estimate estimate;
        chain_estimate(chain, i, &estimate);
        outcome.results[outcome.result_count++] = result_of(chain->observables[i].name, &estimate);
        outcome.discarded = estimate.discarded;
        if (chain->observables[i].work)
            outcome.work = estimate.value;
    }
    return outcome;
}

void outcome_free(struct outcome *outcome)
{
    free(outcome->results);
    outcome->results = NULL;
    outcome->result_count = 0;
}

const struct result *outcome_find(const struct outcome *outcome, const char *name)
{
    for (size_t i = 0; i < outcome->result_count; i++)
        if (strcmp(outcome->results[i].name, name) == 0)
            return &outcome->results[i];
    return NULL;
}

struct jobs {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
};

static void *take_jobs(void *shared)
{
    struct jobs *jobs = shared;
    for (size_t index; (index = atomic_fetch_add(&jobs->next, 1)) < jobs->count;)
        jobs->job(jobs->context, index);
    return NULL;
}

void run_in_parallel(void (*job)(void *context, size_t index), void *context, size_t count,
                     int threads)
{
    struct jobs jobs = {.job = job, .context = context, .count = count};
    const size_t wanted = LESSER((size_t)threads, count);
    pthread_t *others = allocate(wanted, sizeof *others);
    size_t started = 0;
    /* This thread works too, so the jobs get done even if no other can be had. */
    while (started + 1 < wanted && pthread_create(&others[started], NULL, take_jobs, &jobs) == 0)
        started++;
    take_jobs(&jobs);
    while (started > 0)
        pthread_join(others[--started], NULL);
    free(others);
}

/* A scan under way. Its combinations are numbered by their turn to be received. */
struct runner {
    const struct scan *scan;
    size_t *indices; /* in the grid, by turn */
    double work;     /* in the models' nanoseconds */

    pthread_mutex_t lock; /* over the rest, and over the scan's functions */
    pthread_cond_t moved_on;
    struct outcome *waiting; /* by turn, modulo the window */
    size_t window;
    size_t turn; /* the next to be received */
    size_t end;  /* the first that is not wanted */
    double work_done;
    struct error error;
};

/* Each round of `count` combinations is dealt from a different shard, so that no shard gets all
 * the large lattices of a list as long as the round. */
static bool in_shard(struct shard shard, size_t place)
{
    if (shard.count == 0)
        return true;
    const uint64_t round = place / shard.count;
    const uint64_t first = round ? rng_derive(0, round) % shard.count : 0;
    return (place + first) % shard.count == shard.index;
}

static void plan(struct runner *runner)
{
    const struct setup *setup = runner->scan->setup;
    const size_t count = grid_count(&setup->grid);
    runner->indices = allocate(count, sizeof *runner->indices);
    for (size_t index = 0, place = 0; index < count; index++) {
        if (grid_repeats(&setup->grid, index) || !in_shard(runner->scan->shard, place++))
            continue;
        const struct settings settings = grid_combination(&setup->grid, index).settings;
        runner->work +=
            (double)setup_steps(setup, &settings) * settings.model->step_nanoseconds(&settings);
        runner->indices[runner->end++] = index;
    }
    runner->window = CLAMP(runner->end, 1, WINDOW);
    runner->waiting = allocate(runner->window, sizeof *runner->waiting);
}

/* These three are called with the lock held. */

static void end_at(struct runner *runner, size_t turn)
{
    runner->end = turn;
    pthread_cond_broadcast(&runner->moved_on);
}

static void fail_at(struct runner *runner, size_t turn, const struct error *error)
{
    if (turn >= runner->end)
        return;
    runner->error = *error;
    end_at(runner, turn);
}

static bool hand_over(struct runner *runner, size_t turn, struct error *error)
{
    struct outcome *place = &runner->waiting[turn % runner->window];
    const struct outcome outcome = *place;
    *place = (struct outcome){0};
    return runner->scan->receive(runner->scan->context, runner->indices[turn], outcome, error);
}

/* These return whether the turn is still wanted. */

static bool await_room(struct runner *runner, size_t turn)
{
    pthread_mutex_lock(&runner->lock);
    while (turn < runner->end && turn >= runner->turn + runner->window)
        pthread_cond_wait(&runner->moved_on, &runner->lock);
    const bool wanted = turn < runner->end;
    pthread_mutex_unlock(&runner->lock);
    return wanted;
}

static bool report_work(struct runner *runner, size_t turn, double work)
{
    const struct scan *scan = runner->scan;
    pthread_mutex_lock(&runner->lock);
    runner->work_done += work;
    if (scan->watch && !scan->watch(scan->context, runner->work_done / runner->work))
        end_at(runner, 0);
    const bool wanted = turn < runner->end;
    pthread_mutex_unlock(&runner->lock);
    return wanted;
}

/* Stops short of the goal, without failing, if the turn is no longer wanted. */
static bool run_chain(struct runner *runner, size_t turn, struct chain *chain, uint64_t goal,
                      struct error *error)
{
    const double step_work = chain->settings.model->step_nanoseconds(&chain->settings);
    for (bool wanted = true; wanted && chain->steps < goal;) {
        const uint64_t before = chain->steps;
        if (!chain_run(chain, goal, clock_now() + SECONDS_BETWEEN_LOOKS, error))
            return false;
        wanted = report_work(runner, turn, (double)(chain->steps - before) * step_work);
    }
    return true;
}

static void finish_turn(struct runner *runner, size_t turn, struct chain *chain, double seconds)
{
    const struct scan *scan = runner->scan;
    struct outcome outcome = outcome_of(chain);
    outcome.seconds = seconds;
    struct error error;
    pthread_mutex_lock(&runner->lock);
    runner->waiting[turn % runner->window] = outcome;
    while (runner->turn < runner->end && runner->waiting[runner->turn % runner->window].results) {
        if (!hand_over(runner, runner->turn, &error))
            fail_at(runner, runner->turn, &error);
        runner->turn++;
    }
    if (scan->inspect && turn < runner->end && !scan->inspect(scan->context, chain, &error))
        fail_at(runner, turn, &error);
    pthread_cond_broadcast(&runner->moved_on);
    pthread_mutex_unlock(&runner->lock);
}

static void take_turn(void *shared, size_t turn)
{
    struct runner *runner = shared;
    if (!await_room(runner, turn))
        return;
    const struct setup *setup = runner->scan->setup;
    const struct combination combination = grid_combination(&setup->grid, runner->indices[turn]);
    const uint64_t goal = setup_steps(setup, &combination.settings);
    struct error error;
    struct chain *chain =
        chain_create(&combination.settings, combination.seed, setup->discard, &error);
    if (chain)
        chain->listener = runner->scan->listener;
    const double started = clock_now();
    if (!chain || !run_chain(runner, turn, chain, goal, &error)) {
        grid_blame(&setup->grid, runner->indices[turn], &error);
        pthread_mutex_lock(&runner->lock);
        fail_at(runner, turn, &error);
        pthread_mutex_unlock(&runner->lock);
    } else if (chain->steps == goal) {
        finish_turn(runner, turn, chain, clock_now() - started);
    }
    chain_destroy(chain);
}

/* Outcomes still wait if the scan ended early, behind one that was not finished. */
static void clear_waiting(struct runner *runner)
{
    for (size_t turn = runner->turn; turn < runner->turn + runner->window; turn++) {
        struct outcome *outcome = &runner->waiting[turn % runner->window];
        if (outcome->results && runner->error.fault == FAULT_NONE)
            hand_over(runner, turn, &runner->error);
        outcome_free(outcome);
    }
}

bool scan_run(const struct scan *scan, struct error *error)
{
    struct runner runner = {
        .scan = scan, .lock = PTHREAD_MUTEX_INITIALIZER, .moved_on = PTHREAD_COND_INITIALIZER};
    plan(&runner);
    run_in_parallel(take_turn, &runner, runner.end, scan->setup->threads);
    clear_waiting(&runner);
    free(runner.waiting);
    free(runner.indices);
    *error = runner.error;
    return error->fault == FAULT_NONE;
}
