/* Whether verdicts and error bars can be trusted, over many seeds of chains with exact values.
 * Usage: coverage [SEED] */
#include "support/coverage.h"
#include "base/memory.h"
#include "model/ising/ising.h"
#include "model/walk.h"
#include "stats/rng.h"
#include "support/simulate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SEEDS = 1000,
    LONG_RUN = 1000,
    SHORT_RUN = 10,
    PILOT_STEPS = 2000000,
    TRAPPED_STEPS = 10000
};

struct trial {
    const struct model *model;
    const char *words, *observable;
};

static const struct trial free_trials[] = {
    {&ising_model, "size=16 temp=3.5 start=hot", "energy"},
    {&ising_model, "size=16 temp=3.5 start=cold", "heat_capacity"},
    {&ising_model, "size=16 temp=3 start=cold", "magnetisation"},
    {&ising_model, "size=32 temp=tc start=hot", "energy"},
    {&ising_model, "size=16 temp=tc start=cold", "heat_capacity"},
    {&ising_model, "size=16 temp=tc algorithm=heatbath start=hot", "energy"},
    {&ising_model, "size=16 temp=2 start=hot", "energy"},
    {&ising_model, "size=32 temp=1.8 start=cold", "heat_capacity"},
    {&ising_model, "size=16 g=-1 temp=4 start=hot", "magnetisation"},
    {&ising_model, "size=16 g=-1 temp=2.269 start=cold", "energy"},
    {&ising_model, "size=16 g=-1 temp=2 start=cold", "energy"},
    {&ising_model, "size=4 temp=2.5 start=hot", "order"},
    {&ising_model, "size=4 temp=2.5 start=cold", "susceptibility"},
    {&ising_model, "size=4 g=-1 temp=3 start=hot", "binder"},
    {&walk_model, "delta=0.316 start=50", "x"},
    {&walk_model, "delta=1 start=50", "x2"},
    {&walk_model, "delta=3.7 start=50", "x"},
    {&walk_model, "delta=3.7 start=50", "f"},
    {&walk_model, "delta=100 start=50", "x"},
    {&walk_model, "target=exponential delta=1 start=50", "x"},
    {&walk_model, "target=exponential delta=10 start=50", "f"},
    {&walk_model, "target=bimodal delta=8 start=50", "x"},
};

/* A run counts as trapped if its value is this far from the exact one. */
static const struct trap {
    struct trial trial;
    double distance;
} traps[] = {
    {{&ising_model, "size=32 temp=1.8 start=hot", "magnetisation"}, 0.5},
    {{&ising_model, "size=16 temp=2 start=cold", "magnetisation"}, 0.5},
    {{&ising_model, "size=32 temp=0.4 start=hot", "energy"}, 0.05},
    {{&ising_model, "size=64 temp=0.6 start=hot", "energy"}, 0.02},
    {{&walk_model, "target=bimodal delta=0.5 start=4", "x"}, 2},
};

static struct estimate run(const struct trial *trial, uint64_t seed, double steps)
{
    struct chain *chain =
        simulate(settings_from(trial->model, "%s", trial->words), seed, (uint64_t)ceil(steps));
    const struct estimate estimate = estimate_named(chain, trial->observable);
    chain_destroy(chain);
    return estimate;
}

static struct coverage repeat(const struct trial *trial, uint64_t key, double steps)
{
    struct coverage coverage = {0};
    for (uint64_t i = 0; i < SEEDS; i++) {
        const struct estimate estimate = run(trial, rng_derive(key, i), steps);
        coverage_add(&coverage, &estimate);
    }
    return coverage;
}

static void name(const struct trial *trial)
{
    printf("%-5s %-44s %-14s", trial->model->name, trial->words, trial->observable);
}

static bool try_free(const struct trial *trial, uint64_t key)
{
    const double tau = run(trial, key, PILOT_STEPS).tau, time = fmax(tau, 1 / tau);
    const struct coverage full = repeat(trial, key, LONG_RUN * time);
    const struct coverage brief = repeat(trial, key, SHORT_RUN * tau);
    const double ok = coverage_of_verdict(&full, VERDICT_OK);
    const double covered = coverage_within_two_errors(&full);
    const double hasty = coverage_of_verdict(&brief, VERDICT_OK);
    const bool met = ok >= 85 && covered >= 92 && covered <= 98 && hasty <= 10;
    name(trial);
    printf(" %6.3g %7.0f %5.1f %7.1f %+6.2f %6.1f%s\n", tau, full.discarded / SEEDS, ok, covered,
           coverage_bias(&full), hasty, met ? "" : "  MISSED");
    return met;
}

static bool try_trap(const struct trap *trap, uint64_t key)
{
    struct coverage coverage = {0};
    for (uint64_t i = 0; i < SEEDS; i++) {
        const struct estimate estimate = run(&trap->trial, rng_derive(key, i), TRAPPED_STEPS);
        if (fabs(estimate.value - estimate.exact) > trap->distance)
            coverage_add(&coverage, &estimate);
    }
    name(&trap->trial);
    printf(" %7.0f", coverage.runs);
    for (enum verdict verdict = VERDICT_FROZEN; verdict <= VERDICT_OK; verdict++)
        printf(" %8.1f", coverage_of_verdict(&coverage, verdict));
    printf("\n");
    return coverage.verdicts[VERDICT_OK] == 0;
}

int main(int argc, char **argv)
{
    const uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%d seeds of %d max(tau, 1/tau) steps: the mean discard; %% ok; %% within two errors;\n"
           "the mean deviation in errors; %% ok after only %d tau\n%72s %7s %5s %7s %6s %6s\n",
           SEEDS, LONG_RUN, SHORT_RUN, "tau", "discard", "ok", "covered", "bias", "10 tau");
    bool met = true;
    for (size_t i = 0; i < COUNT_OF(free_trials); i++)
        met &= try_free(&free_trials[i], rng_derive(seed, i));

    printf(
        "\n%d seeds of %d steps: the runs that are trapped, and %% of them with each verdict\n%73s",
        SEEDS, TRAPPED_STEPS, "trapped");
    for (enum verdict verdict = VERDICT_FROZEN; verdict <= VERDICT_OK; verdict++)
        printf(" %8s", verdict_name(verdict));
    printf("\n");
    for (size_t i = 0; i < COUNT_OF(traps); i++)
        met &= try_trap(&traps[i], seed);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
