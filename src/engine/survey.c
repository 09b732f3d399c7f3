#include "engine/survey.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* All the lattices are in memory at once. */
static const double MOST_SITES = 1 << 28;
static const double TURN_SECONDS = 0.001;

/* A thread's share of the chains: every nth, from its own number on. */
struct lane {
    size_t next;
    struct error error;
};

struct errand {
    struct survey *survey;
    uint64_t goal;
    double deadline;
};

static size_t lane_count(const struct survey *survey)
{
    return LESSER((size_t)survey->setup.threads, survey->count);
}

static bool check(const struct grid *grid, struct error *error)
{
    double sites = 0;
    for (size_t i = 0; i < grid_count(grid); i++) {
        const struct settings settings = grid_combination(grid, i).settings;
        if (!settings_check(&settings, error))
            return false;
        const int size = settings_find(grid->model, "size");
        if (size != NO_PARAMETER)
            sites += (double)settings.values[size].size.width * settings.values[size].size.height;
    }
    return sites <= MOST_SITES ||
           refuse(error, "a live scan holds %s sites at most, not %s: use ergodic run",
                  text_brief_count(MOST_SITES).chars, text_brief_count(sites).chars);
}

struct survey *survey_create(const struct setup *setup, struct error *error)
{
    struct grid grid = grid_copy(&setup->grid);
    grid.use = USE_RUN;
    if (!check(&grid, error)) {
        grid_free(&grid);
        return NULL;
    }
    struct survey *survey = allocate(1, sizeof *survey);
    survey->setup = *setup;
    survey->setup.grid = grid;
    survey->count = grid_count(&grid);
    survey->chains = allocate(survey->count, sizeof(struct chain *));
    survey->outcomes = allocate(survey->count, sizeof *survey->outcomes);
    survey->lanes = allocate(lane_count(survey), sizeof *survey->lanes);
    for (size_t i = 0; i < survey->count; i++)
        survey->outcomes[i].combination = grid_combination(&grid, i);
    for (size_t i = 0; i < lane_count(survey); i++)
        survey->lanes[i].next = i;
    return survey;
}

void survey_destroy(struct survey *survey)
{
    if (!survey)
        return;
    for (size_t i = 0; i < survey->count; i++) {
        chain_destroy(survey->chains[i]);
        outcome_free(&survey->outcomes[i]);
    }
    setup_free(&survey->setup);
    free(survey->chains);
    free(survey->outcomes);
    free(survey->lanes);
    free(survey);
}

static uint64_t steps_of(const struct survey *survey, size_t index)
{
    return survey->chains[index] ? survey->chains[index]->steps : 0;
}

static uint64_t last_step(const struct survey *survey, size_t index)
{
    return survey->endless
               ? UINT64_MAX
               : setup_steps(&survey->setup, &survey->outcomes[index].combination.settings);
}

static void assess(struct survey *survey, size_t index)
{
    outcome_free(&survey->outcomes[index]);
    survey->outcomes[index] = outcome_of(survey->chains[index]);
}

static bool take_turn(struct survey *survey, size_t index, uint64_t goal, struct error *error)
{
    const struct outcome *outcome = &survey->outcomes[index];
    struct chain **chain = &survey->chains[index];
    if (!*chain)
        *chain = chain_create(&outcome->combination.settings, outcome->combination.seed,
                              survey->setup.discard, error);
    if (!*chain || !chain_run(*chain, goal, clock_now() + TURN_SECONDS, error))
        return false;
    /* An estimate is worth making again when it has a tenth more behind it. */
    const uint64_t steps = (*chain)->steps, zeroed_at = (*chain)->zeroed_at;
    if (steps == goal || steps - outcome->steps > (steps - zeroed_at) / 10)
        assess(survey, index);
    return true;
}

static void run_lane(void *context, size_t number)
{
    const struct errand *errand = context;
    struct survey *survey = errand->survey;
    struct lane *lane = &survey->lanes[number];
    const size_t stride = lane_count(survey);
    for (size_t idle = 0; idle * stride < survey->count && clock_now() < errand->deadline;) {
        const size_t index = lane->next;
        const uint64_t goal = LESSER(errand->goal, last_step(survey, index));
        lane->next = index + stride < survey->count ? index + stride : number;
        idle = steps_of(survey, index) < goal ? 0 : idle + 1;
        if (idle == 0 && !take_turn(survey, index, goal, &lane->error))
            return;
    }
}

bool survey_run(struct survey *survey, uint64_t goal, double deadline, struct error *error)
{
    struct errand errand = {survey, goal, deadline};
    for (size_t i = 0; i < lane_count(survey); i++)
        survey->lanes[i].error.fault = FAULT_NONE;
    run_in_parallel(run_lane, &errand, lane_count(survey), survey->setup.threads);
    for (size_t i = 0; i < lane_count(survey); i++)
        if (survey->lanes[i].error.fault != FAULT_NONE) {
            *error = survey->lanes[i].error;
            return false;
        }
    return true;
}

void survey_zero(struct survey *survey)
{
    for (size_t i = 0; i < survey->count; i++)
        if (survey->chains[i]) {
            chain_zero(survey->chains[i]);
            outcome_free(&survey->outcomes[i]);
            survey->outcomes[i] =
                (struct outcome){.combination = grid_combination(&survey->setup.grid, i),
                                 .steps = survey->chains[i]->steps};
        }
}

uint64_t survey_steps(const struct survey *survey)
{
    uint64_t steps = UINT64_MAX;
    for (size_t i = 0; i < survey->count; i++)
        if (steps_of(survey, i) < last_step(survey, i))
            steps = LESSER(steps, steps_of(survey, i));
    return steps;
}
