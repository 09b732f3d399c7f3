/* R. Swendsen and J.-S. Wang, Phys. Rev. Lett. 58, 86 (1987); U. Wolff, ibid. 62, 361 (1989).
 *
 * The ghost spin that carries a field never turns. Swendsen-Wang leaves its cluster alone. When
 * Wolff's cluster holds it, everything else is flipped instead, which comes to the same. */
#include "model/ising/cluster.h"

#include "base/memory.h"
#include "model/ising/highlight.h"

#include <math.h>
#include <stdlib.h>

/* Visiting a tile without adding a site is a chore. A call does some for nothing, so that one move
 * is one site on any lattice that can be watched, and pays for the rest, so that it ends in
 * time. */
enum { FREE_CHORES = 4096, CHORE_MOVES = 16 };

/* What is to be done whenever the current cluster cannot spread. */
enum stage { STARTING, GROWN, GROUNDING, SEEDING, FLIPPING };

struct cluster {
    struct growth growth;
    bool wolff;
    struct rng rng;
    enum stage stage;
    uint32_t cursor;      /* in the stage's pass over tiles */
    bool scattered;       /* the current cluster is really several, of one site each */
    int64_t largest_size; /* of the flipped ones */
    int64_t squared_sizes;
    int unpaid; /* sites of the last spread that no move has yet revealed */
    void (*run)(struct cluster *cluster, struct batch *batch);

    struct lattice *spins;
    struct highlight highlight;
};

static void enter(struct cluster *cluster, enum stage stage)
{
    cluster->stage = stage;
    cluster->cursor = 0;
}

static void open_cluster(struct growth *growth, uint64_t flip)
{
    growth->current++;
    growth->size = 0;
    growth->flip = flip;
    growth->grounded = false;
}

static void close_cluster(struct cluster *cluster)
{
    struct growth *growth = &cluster->growth;
    const int64_t size = cluster->scattered ? 1 : growth->size;
    cluster->squared_sizes += size * growth->size;
    if ((size > cluster->largest_size) & (growth->flip == UINT64_MAX)) {
        cluster->largest_size = size;
        growth->largest = growth->current;
    }
    growth->size = 0;
    cluster->scattered = false;
}

static void start_step(struct cluster *cluster)
{
    struct growth *growth = &cluster->growth;
    open_cluster(growth, cluster->wolff ? UINT64_MAX : 0);
    growth->first = growth->largest = growth->current;
    growth->drawn_count = 0;
    cluster->largest_size = cluster->squared_sizes = 0;
    if (cluster->wolff) {
        const uint32_t x = (uint32_t)rng_below(&cluster->rng, growth->system.size.width);
        const uint32_t y = (uint32_t)rng_below(&cluster->rng, growth->system.size.height);
        const struct tile_sites seed = tiles_locate(&growth->tiles, x, y);
        growth_take(growth, seed.tile, seed.bits);
        enter(cluster, GROWN);
    } else {
        enter(cluster, growth->system.field == 0 ? SEEDING : GROUNDING);
    }
}

/* Adds the next tile's sites that are bonded to the ghost. */
static void ground(struct cluster *cluster)
{
    struct growth *growth = &cluster->growth;
    const uint32_t tile = cluster->cursor++;
    if (tile < growth->tiles.count)
        growth_take(growth, tile, growth_reach(growth, tile)->pinned);
    else
        enter(cluster, cluster->wolff ? FLIPPING : SEEDING);
}

/* Starts the next of Swendsen-Wang's clusters. A tile's sites without bonds go all at once. */
static void seed(struct cluster *cluster)
{
    struct growth *growth = &cluster->growth;
    const uint32_t tile = cluster->cursor;
    close_cluster(cluster);
    const struct patch *patch = growth_reach(growth, tile);
    const uint64_t left = tile_shape(&growth->tiles, tile)->inside & ~patch->taken;
    if (!left) {
        if (++cluster->cursor == growth->tiles.count)
            enter(cluster, FLIPPING);
        return;
    }
    uint64_t lone = left;
    FOR_EACH_WAY (way)
        lone &= ~patch->bonds[way];
    const uint64_t coins = rng_next(&cluster->rng);
    cluster->scattered = lone != 0;
    open_cluster(growth, lone ? coins : -(coins >> 63));
    growth_take(growth, tile, lone ? lone : lowest_bit(left));
}

static void flip(struct cluster *cluster, struct batch *batch)
{
    struct growth *growth = &cluster->growth;
    const uint32_t tile = growth->drawn[cluster->cursor++];
    struct patch *patch = &growth->patches[tile];
    const bool invert = cluster->wolff && growth->grounded;
    tile_flip(&growth->tiles, tile,
              patch->flips ^ (invert ? tile_shape(&growth->tiles, tile)->inside : 0));
    patch->flips = patch->taken = 0;
    if (cluster->cursor < growth->drawn_count)
        return;
    const double sites = (double)system_sites(&growth->system);
    batch->series[ISING_ACTIVITY][batch->count] =
        (cluster->wolff ? (double)growth->size : (double)cluster->squared_sizes / sites) / sites;
    system_record(&growth->system, growth->tiles.tally, batch);
    enter(cluster, STARTING);
}

static void do_chore(struct cluster *cluster, struct batch *batch)
{
    switch (cluster->stage) {
    case STARTING:
        start_step(cluster);
        break;
    case GROWN:
        enter(cluster, cluster->growth.grounded ? GROUNDING : FLIPPING);
        break;
    case GROUNDING:
        ground(cluster);
        break;
    case SEEDING:
        seed(cluster);
        break;
    case FLIPPING:
        flip(cluster, batch);
        break;
    }
}

static void run(struct cluster *cluster, struct batch *batch)
{
    struct growth *growth = &cluster->growth;
    int64_t moves = batch->moves - cluster->unpaid, chores = 0;
    while (moves > 0 && batch->count < batch->wanted)
        if (!queue_is_empty(&growth->queue)) {
            moves -= growth_spread(growth);
        } else {
            do_chore(cluster, batch);
            if (++chores > FREE_CHORES)
                moves = GREATER(moves - CHORE_MOVES, 0);
        }
    cluster->unpaid = (int)GREATER(-moves, 0);
    batch->moves = GREATER(moves, 0);
}

__attribute__((flatten)) static void run_baseline(struct cluster *cluster, struct batch *batch)
{
    run(cluster, batch);
}

__attribute__((flatten)) TARGET_AVX2 static void run_avx2(struct cluster *cluster,
                                                          struct batch *batch)
{
    run(cluster, batch);
}

void cluster_advance(struct cluster *cluster, struct batch *batch)
{
    cluster->run(cluster, batch);
}

/* A step that is under way keeps the bonds that it has drawn. */
void cluster_change(struct cluster *cluster, const struct settings *settings)
{
    growth_set_system(&cluster->growth, system_from(settings));
}

void cluster_paint(struct cluster *cluster, int x, int y, bool up)
{
    struct tiles *tiles = &cluster->growth.tiles;
    const struct tile_sites site = tiles_locate(tiles, x, y);
    tile_flip(tiles, site.tile, site.bits & (tiles->spins[site.tile] ^ -(uint64_t)up));
}

static bool is_wolff(const struct settings *settings)
{
    return settings->values[ISING_ALGORITHM].integer == ISING_WOLFF;
}

struct cluster *cluster_create(const struct settings *settings, struct lattice *spins, uint64_t key,
                               struct error *error)
{
    const struct size size = lattice_size(spins);
    struct cluster *cluster = allocate(1, sizeof *cluster);
    cluster->highlight.lattice = lattice_create(size);
    if (!cluster->highlight.lattice || !growth_create(&cluster->growth, spins, key)) {
        cluster_destroy(cluster);
        fail(error, "too little memory for clusters on a %dx%d lattice", size.width, size.height);
        return NULL;
    }
    cluster->spins = spins;
    cluster->wolff = is_wolff(settings);
    cluster->run = cpu_instruction_set() >= ISA_AVX2 ? run_avx2 : run_baseline;
    cluster->rng = rng_seeded(key);
    cluster_change(cluster, settings);
    return cluster;
}

void cluster_destroy(struct cluster *cluster)
{
    if (!cluster)
        return;
    growth_free(&cluster->growth);
    lattice_destroy(cluster->highlight.lattice);
    free(cluster);
}

void cluster_write_spins(struct cluster *cluster)
{
    tiles_write(&cluster->growth.tiles, cluster->spins);
}

const struct lattice *cluster_highlight(struct cluster *cluster)
{
    struct growth *growth = &cluster->growth;
    const bool grown = cluster->stage == FLIPPING || cluster->stage == STARTING;
    highlight_update(&cluster->highlight, growth, grown ? growth->largest : growth->current,
                     cluster->unpaid);
    return cluster->highlight.lattice;
}

/* Wolff's mean cluster with no field, which is the susceptibility. */
static double free_size(const struct ising_system *system)
{
    const double sites = (double)system_sites(system);
    const double coldness = ISING_CRITICAL_TEMP * system_in_temps(system, fabs(system->g));
    return coldness > 1.01 ? sites : fmin(pow(fmax(1 - coldness, 1e-9), -1.75), pow(sites, 0.875));
}

/* Of the lattice, in the ghost's cluster. */
static double grounded_share(const struct ising_system *system)
{
    return tanh(free_size(system) * system_in_temps(system, fabs(system->field)));
}

double cluster_step_moves(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    const double sites = (double)system_sites(&system);
    if (!is_wolff(settings))
        return sites;
    return fmin(free_size(&system) + sites * pow(grounded_share(&system), 2), sites);
}

double cluster_step_nanoseconds(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    const double grounding = 2 * (double)system_sites(&system) * grounded_share(&system);
    return 150 + (is_wolff(settings) ? 3 : 6) * cluster_step_moves(settings) + grounding;
}
