#include "cli/study_experiments.h"

#include "base/memory.h"
#include "engine/list.h"
#include "model/integrate.h"
#include "model/ising/ising.h"
#include "model/passage.h"
#include "model/walk.h"
#include "stats/rng.h"

#include <math.h>
#include <stdlib.h>

#define SCALES "0.1,0.316227766,1,3.16227766,10"
#define DELTAS "0.01,0.0316227766," SCALES ",31.6227766,100,316.227766"
#define LOW_TEMPERATURES "0.2:0.8:0.2,1:1.3:0.1"

static const char TEMPERATURES[] = LOW_TEMPERATURES ",1.4:1.9:0.1,2:2.25:0.05,2.26,tc,2.28,"
                                                    "2.3:2.45:0.05,2.5:2.9:0.1,3:3.8:0.2,4:6:0.25";

enum { SWEEPS = 1 << 17, QUICK_SWEEPS = 1 << 13, DISCARDED_SWEEPS = 2000 };

/* Lists are written as on the command line. */
struct design {
    const struct model *model;
    const char *lists[MAX_PARAMETERS];
    const char *pair_lists[PAIR][MAX_PARAMETERS];
    uint64_t steps, quick_steps;
    size_t extra_seeds;
    bool detailed;
};

static const struct design designs[EXPERIMENT_COUNT] = {
    [EXPERIMENT_HISTOGRAMS] =
        {
            .model = &walk_model,
            .lists = {[WALK_DELTA] = "0.01,3.16227766,316.227766"},
            .steps = 1 << 20,
            .quick_steps = 1 << 18,
            .detailed = true,
        },
    [EXPERIMENT_PASSAGES] =
        {
            .model = &passage_model,
            .lists = {[WALK_DELTA] = DELTAS},
            .pair_lists = {{[WALK_START] = "0:5:0.25"}, {[WALK_START] = "1:6:0.25"}},
            .steps = 50,
            .quick_steps = 5,
        },
    [EXPERIMENT_BINNING] =
        {
            .model = &walk_model,
            .pair_lists = {{[WALK_DELTA] = "10"}, {[WALK_DELTA] = "1"}},
            .steps = 1 << 24,
            .quick_steps = 1 << 19,
            .detailed = true,
        },
    [EXPERIMENT_STEPS] =
        {
            .model = &walk_model,
            .lists = {[WALK_DELTA] = DELTAS},
            .pair_lists = {{[WALK_SIGMA] = SCALES}, {[WALK_LAMBDA] = SCALES}},
            .steps = 1 << 24,
            .quick_steps = 1 << 19,
        },
    [EXPERIMENT_ISING] =
        {
            .model = &ising_model,
            .lists = {[ISING_TEMP] = TEMPERATURES, [ISING_ALGORITHM] = "metropolis,heatbath"},
            .steps = SWEEPS,
            .quick_steps = QUICK_SWEEPS,
        },
    [EXPERIMENT_HOT] =
        {
            .model = &ising_model,
            .lists = {[ISING_TEMP] = TEMPERATURES,
                      [ISING_ALGORITHM] = "heatbath",
                      [ISING_START] = "hot"},
            .steps = SWEEPS,
            .quick_steps = QUICK_SWEEPS,
        },
    /* Only some hot starts freeze into stripes, so one at each temperature may show no peak. */
    [EXPERIMENT_QUENCHES] =
        {
            .model = &ising_model,
            .lists = {[ISING_TEMP] = LOW_TEMPERATURES,
                      [ISING_ALGORITHM] = "heatbath",
                      [ISING_START] = "hot"},
            .steps = SWEEPS,
            .quick_steps = QUICK_SWEEPS,
            .extra_seeds = 7,
        },
    [EXPERIMENT_CRITICAL] =
        {
            .model = &ising_model,
            .lists = {[ISING_TEMP] = "tc"},
            .steps = SWEEPS,
            .quick_steps = SWEEPS,
            .detailed = true,
        },
    [EXPERIMENT_INTEGRALS] =
        {
            .model = &integrate_model,
            .lists = {[INTEGRATE_FUNCTION] = "inverse,exp,sin",
                      [INTEGRATE_METHOD] = "plain,antithetic,control"},
            .pair_lists = {{[INTEGRATE_DIM] = "1"}, {[INTEGRATE_DIM] = "10"}},
            .steps = FIRST_IN_HISTORY << 12,
            .quick_steps = FIRST_IN_HISTORY << 8,
            .detailed = true,
        },
};

static void set_one(struct grid *grid, size_t parameter, union value value)
{
    grid_set(grid, parameter, &value, 1);
}

static struct grid plain_grid(const struct design *design, size_t side,
                              const struct study_options *options)
{
    const struct settings defaults = settings_default(design->model, USE_RUN);
    struct grid grid = grid_single(&defaults, options->seed);
    free(grid.seeds);
    grid.seed_count = 1 + design->extra_seeds;
    grid.seeds = allocate(grid.seed_count, sizeof *grid.seeds);
    for (size_t i = 0; i < grid.seed_count; i++)
        grid.seeds[i] = i > 0 ? rng_derive(options->seed, i) : options->seed;
    if (design->model == &ising_model) {
        set_one(&grid, ISING_G, (union value){.real = side ? -1 : 1});
        set_one(&grid, ISING_ORDER, (union value){.integer = options->order});
    } else if (design->model != &integrate_model) {
        set_one(&grid, WALK_TARGET,
                (union value){.integer = side ? WALK_EXPONENTIAL : WALK_NORMAL});
    }
    return grid;
}

static bool lay_out(struct experiment *experiment, const struct design *design, size_t side,
                    const struct study_options *options, struct error *error)
{
    *experiment = (struct experiment){
        .grid = plain_grid(design, side, options),
        .steps = options->quick ? design->quick_steps : design->steps,
        .discard = design->model == &ising_model ? DISCARDED_SWEEPS : 0,
    };
    size_t rows = 1;
    for (size_t i = 0; i < design->model->parameter_count; i++) {
        const char *list = design->lists[i] ? design->lists[i] : design->pair_lists[side][i];
        if (list && !list_parse(&experiment->grid, i, list, error))
            return false;
        if (list && rows == 1)
            rows = experiment->grid.lists[i].count;
    }
    const size_t count = grid_count(&experiment->grid);
    experiment->rows = rows;
    experiment->columns = count / rows;
    experiment->outcomes = allocate(count, sizeof *experiment->outcomes);
    experiment->details = design->detailed ? allocate(count, sizeof *experiment->details) : NULL;
    return true;
}

bool study_plan(struct study *study, const struct study_options *options, struct error *error)
{
    *study = (struct study){0};
    for (size_t name = 0; name < EXPERIMENT_COUNT; name++)
        for (size_t side = 0; side < PAIR; side++)
            if (!lay_out(&study->experiments[name][side], &designs[name], side, options, error))
                return false;
    return true;
}

static void experiment_free(struct experiment *experiment)
{
    for (size_t i = 0; i < experiment->rows * experiment->columns; i++) {
        outcome_free(&experiment->outcomes[i]);
        if (!experiment->details)
            continue;
        chain_destroy(experiment->details[i].chain);
        histogram_destroy(experiment->details[i].histogram);
        free(experiment->details[i].history.points);
    }
    free(experiment->outcomes);
    free(experiment->details);
    grid_free(&experiment->grid);
}

void study_free(struct study *study)
{
    for (size_t name = 0; name < EXPERIMENT_COUNT; name++)
        for (size_t side = 0; side < PAIR; side++)
            experiment_free(&study->experiments[name][side]);
}

const struct result *experiment_result(const struct experiment *experiment, size_t row,
                                       size_t column, const char *observable)
{
    return outcome_find(&experiment->outcomes[row * experiment->columns + column], observable);
}

double experiment_parameter(const struct experiment *experiment, size_t row, size_t column,
                            size_t parameter)
{
    const struct outcome *outcome = &experiment->outcomes[row * experiment->columns + column];
    return outcome->combination.settings.values[parameter].real;
}

double experiment_gain(const struct experiment *integrals, size_t function, size_t method)
{
    const double plain = experiment_result(integrals, function, INTEGRATE_PLAIN, "integral")->error;
    return pow(plain / experiment_result(integrals, function, method, "integral")->error, 2);
}
