#include "model/ising/ising.h"

#include "base/memory.h"
#include "model/ising/cluster.h"
#include "model/ising/exact.h"
#include "model/ising/start.h"
#include "model/ising/sweeper.h"
#include "stats/rng.h"

#include <stdlib.h>

static const struct parameter parameters[] = {
    [ISING_TEMP] = ISING_TEMP_PARAMETER,
    [ISING_G] = ISING_G_PARAMETER,
    [ISING_FIELD] = ISING_FIELD_PARAMETER,
    [ISING_SIZE] = ISING_SIZE_PARAMETER,
    [ISING_ALGORITHM] =
        {
            .name = "algorithm",
            .technique = true,
            .label = "algorithm",
            .help = "how spins are flipped: one at a time, or in clusters",
            .kind = PARAMETER_CHOICE,
            .choices =
                (const char *const[]){"metropolis", "heatbath", "wolff", "swendsen-wang", NULL},
        },
    [ISING_ORDER] =
        {
            .name = "order",
            .technique = true,
            .label = "order",
            .help = "the order in which single sites are tried",
            .kind = PARAMETER_CHOICE,
            .choices = (const char *const[]){"checkerboard", "typewriter", "random", NULL},
        },
    [ISING_START] =
        {
            .name = "start",
            .technique = true,
            .label = "start",
            .help = "the first configuration; cold is the ground state",
            .kind = PARAMETER_CHOICE,
            .initial_help = "cold; live, hot",
            .choices = (const char *const[]){"cold", "hot", "stripes", "droplet", NULL},
            .restarts = true,
        },
};

struct ising {
    struct ising_system system;
    enum ising_algorithm algorithm;
    struct lattice *spins;
    struct sweeper *sweeper; /* either this or the next is in charge of the spins */
    struct cluster *cluster;
    struct rng keys; /* one for each that takes charge */
    struct ising_attempt attempt;
    bool attempt_is_last;
};

static enum ising_algorithm algorithm_of(const struct settings *settings)
{
    return (enum ising_algorithm)settings->values[ISING_ALGORITHM].integer;
}

static enum site_order order_of(const struct settings *settings)
{
    return (enum site_order)settings->values[ISING_ORDER].integer;
}

static bool flips_clusters(const struct settings *settings)
{
    return algorithm_of(settings) >= ISING_WOLFF;
}

static void complete(struct settings *settings)
{
    if (!settings->given[ISING_START])
        settings->values[ISING_START].integer = settings->use == USE_LIVE ? START_HOT : START_COLD;
}

static bool applies(const struct settings *settings, size_t parameter)
{
    return parameter != ISING_ORDER || !flips_clusters(settings);
}

static size_t observables(const struct settings *settings, struct observable *list)
{
    static const struct observable acceptance = {
        .name = "acceptance", .technique = true, .quantity.follower = true};
    static const struct observable cluster_size = {.name = "cluster_size",
                                                   .technique = true,
                                                   .label = "cluster size",
                                                   .brief = "cluster",
                                                   .quantity.follower = true};
    const struct ising_system system = system_from(settings);
    system_observables(&system, list);
    list[ISING_ACTIVITY] = flips_clusters(settings) ? cluster_size : acceptance;
    if (algorithm_of(settings) == ISING_WOLFF) {
        list[ISING_ACTIVITY].spacing = 1 / (double)system_sites(&system);
        list[ISING_ACTIVITY].work = true;
    }
    return ISING_ACTIVITY + 1;
}

static const char *step_name(const struct settings *settings)
{
    return algorithm_of(settings) == ISING_WOLFF ? "cluster" : "sweep";
}

static double step_moves(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    return flips_clusters(settings) ? cluster_step_moves(settings) : (double)system_sites(&system);
}

static double step_nanoseconds(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    return flips_clusters(settings) ? cluster_step_nanoseconds(settings)
                                    : sweep_nanoseconds(system.size, order_of(settings));
}

static void destroy(void *state)
{
    struct ising *ising = state;
    sweeper_destroy(ising->sweeper);
    cluster_destroy(ising->cluster);
    lattice_destroy(ising->spins);
    free(ising);
}

/* Puts another algorithm in charge of the spins, or fails and changes nothing. */
static bool hand_over(struct ising *ising, const struct settings *settings, struct error *error)
{
    if (ising->cluster)
        cluster_write_spins(ising->cluster);
    const uint64_t key = rng_next(&ising->keys);
    struct cluster *cluster = NULL;
    if (flips_clusters(settings) && !(cluster = cluster_create(settings, ising->spins, key, error)))
        return false;
    sweeper_destroy(ising->sweeper);
    cluster_destroy(ising->cluster);
    ising->cluster = cluster;
    ising->sweeper = cluster ? NULL : sweeper_create(ising->spins, key);
    return true;
}

static bool change(void *state, const struct settings *settings, struct error *error)
{
    struct ising *ising = state;
    const bool goes_on = ising->cluster ? algorithm_of(settings) == ising->algorithm
                                        : ising->sweeper && !flips_clusters(settings);
    if (!goes_on && !hand_over(ising, settings, error))
        return false;
    ising->system = system_from(settings);
    ising->algorithm = algorithm_of(settings);
    ising->attempt_is_last = false;
    if (ising->sweeper)
        sweeper_set_rule(ising->sweeper, &ising->system, ising->algorithm, order_of(settings));
    else if (goes_on)
        cluster_change(ising->cluster, settings);
    return true;
}

static void *create(const struct settings *settings, uint64_t key, struct error *error)
{
    const struct ising_system system = system_from(settings);
    struct lattice *spins = lattice_create(system.size);
    if (!spins) {
        fail(error, "too little memory for a lattice of %dx%d", system.size.width,
             system.size.height);
        return NULL;
    }
    struct ising *ising = allocate(1, sizeof *ising);
    *ising = (struct ising){.spins = spins, .keys = rng_seeded(key)};
    start_lattice(spins, &system, (enum ising_start)settings->values[ISING_START].integer,
                  rng_next(&ising->keys));
    if (change(ising, settings, error))
        return ising;
    destroy(ising);
    return NULL;
}

static void record_sweep(struct ising *ising, struct batch *batch)
{
    batch->series[ISING_ACTIVITY][batch->count] = sweeper_take_acceptance(ising->sweeper);
    system_record(&ising->system, sweeper_tally(ising->sweeper), batch);
}

static bool advance(void *state, struct batch *batch, struct error *error)
{
    (void)error;
    struct ising *ising = state;
    ising->attempt_is_last = false;
    if (ising->cluster)
        cluster_advance(ising->cluster, batch);
    else
        while (batch->count < batch->wanted && sweeper_advance(ising->sweeper, &batch->moves))
            record_sweep(ising, batch);
    return true;
}

static bool move(void *state, struct batch *batch, struct error *error)
{
    (void)error;
    struct ising *ising = state;
    const int64_t moves_after = batch->moves - 1;
    batch->moves = 1;
    if (ising->cluster)
        cluster_advance(ising->cluster, batch);
    else if (sweeper_move(ising->sweeper, &ising->attempt))
        record_sweep(ising, batch);
    batch->moves = moves_after;
    ising->attempt_is_last = !ising->cluster;
    return true;
}

const struct lattice *ising_spins(const struct ising *ising)
{
    if (ising->cluster)
        cluster_write_spins(ising->cluster);
    return ising->spins;
}

const struct lattice *ising_cluster(struct ising *ising)
{
    return ising->cluster ? cluster_highlight(ising->cluster) : NULL;
}

const struct ising_attempt *ising_last_attempt(const struct ising *ising)
{
    return ising->attempt_is_last ? &ising->attempt : NULL;
}

void ising_paint(struct ising *ising, int x, int y, bool up)
{
    if (x < 0 || x >= ising->system.size.width || y < 0 || y >= ising->system.size.height)
        return;
    ising->attempt_is_last = false;
    if (ising->cluster)
        cluster_paint(ising->cluster, x, y, up);
    else
        sweeper_paint(ising->sweeper, x, y, up);
}

const struct model ising_model = {
    .name = "ising",
    .summary = "the Ising model, by single flips or by clusters",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .complete = complete,
    .applies = applies,
    .landmark = system_landmark,
    .observables = observables,
    .exact = ising_exact,
    .guide = ising_guide,
    .step_name = step_name,
    .step_nanoseconds = step_nanoseconds,
    .step_moves = step_moves,
    .create = create,
    .destroy = destroy,
    .change = change,
    .advance = advance,
    .move = move,
};
