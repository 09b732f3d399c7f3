/* R. Swendsen and J.-S. Wang, Phys. Rev. Lett. 58, 86 (1987); U. Wolff, ibid. 62, 361 (1989).
 *
 * The ghost spin that carries a field never turns. Swendsen-Wang leaves its cluster alone. When
 * Wolff's cluster holds it, everything else is flipped instead, which comes to the same. */
#include "model/ising/cluster.h"

#include "base/memory.h"
#include "model/ising/growth.h"

#include <math.h>
#include <stdlib.h>

/* Visiting a tile without adding a site is a chore. A call does some for nothing, so that one move
 * is one site on any lattice that can be watched, and pays for the rest, so that it ends in time.
 */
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

    struct lattice *spins, *highlight;
    bool lit[MAX_BANDS]; /* bands of the highlight that may not be clear */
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

static struct chance chance_of(double probability)
{
    const uint64_t certain = UINT64_C(1) << CHANCE_DIGITS;
    const uint64_t fraction = LESSER((uint64_t)(probability * (double)certain), certain - 1);
    struct chance chance;
    for (int digit = 0; digit < CHANCE_DIGITS; digit++)
        chance.digits[digit] = -(fraction >> (CHANCE_DIGITS - 1 - digit) & 1);
    return chance;
}

/* A step that is under way keeps the bonds that it has drawn. */
void cluster_change(struct cluster *cluster, const struct settings *settings)
{
    struct growth *growth = &cluster->growth;
    growth->system = system_from(settings);
    growth->bond_chance = chance_of(system_bond_chance(&growth->system, growth->system.g));
    growth->ghost_chance = chance_of(system_bond_chance(&growth->system, growth->system.field));
}

void cluster_paint(struct cluster *cluster, int x, int y, bool up)
{
    struct tiles *tiles = &cluster->growth.tiles;
    const struct tile_sites site = tiles_locate(tiles, x, y);
    tile_flip(tiles, site.tile, site.bits & (tiles->spins[site.tile] ^ -(uint64_t)up));
}

static bool allocate_growth(struct growth *growth, struct size size)
{
    if (!tiles_create(&growth->tiles, size))
        return false;
    growth->drawn = calloc(growth->tiles.count, sizeof *growth->drawn);
    growth->patches = calloc(growth->tiles.count, sizeof *growth->patches);
    return growth->drawn && growth->patches && queue_create(&growth->queue, &growth->tiles);
}

struct cluster *cluster_create(const struct settings *settings, struct lattice *spins, uint64_t key,
                               struct error *error)
{
    const struct size size = lattice_size(spins);
    struct cluster *cluster = allocate(1, sizeof *cluster);
    cluster->highlight = lattice_create(size);
    if (!cluster->highlight || !allocate_growth(&cluster->growth, size)) {
        cluster_destroy(cluster);
        fail(error, "too little memory for clusters on a %dx%d lattice", size.width, size.height);
        return NULL;
    }
    tiles_read(&cluster->growth.tiles, spins);
    cluster->spins = spins;
    cluster->wolff = settings->values[ISING_ALGORITHM].integer == ISING_WOLFF;
    cluster->run = cpu_instruction_set() >= ISA_AVX2 ? run_avx2 : run_baseline;
    cluster->rng = rng_seeded(key);
    for (int lane = 0; lane < WAYS; lane++) {
        const struct rng rng = rng_seeded(rng_derive(key, lane));
        for (size_t word = 0; word < COUNT_OF(rng.state); word++)
            cluster->growth.coins[word][lane] = rng.state[word];
    }
    cluster_change(cluster, settings);
    return cluster;
}

void cluster_destroy(struct cluster *cluster)
{
    if (!cluster)
        return;
    tiles_free(&cluster->growth.tiles);
    free(cluster->growth.queue.tiles);
    free(cluster->growth.drawn);
    free(cluster->growth.patches);
    lattice_destroy(cluster->highlight);
    free(cluster);
}

void cluster_write_spins(struct cluster *cluster)
{
    tiles_write(&cluster->growth.tiles, cluster->spins);
}

/* A spread is shown a site at a time, outwards from where it began. These are still to come. */
static uint64_t unrevealed(const struct cluster *cluster)
{
    const struct growth *growth = &cluster->growth;
    const uint32_t tile = growth->last_spread.tile;
    uint64_t hidden = growth->last_spread.sites, reached = growth->last_spread.from;
    for (int count = __builtin_popcountll(hidden); count > cluster->unpaid; count--) {
        if (!(reached & hidden))
            reached =
                tile_widen(tile_shape(&growth->tiles, tile), growth->patches[tile].bonds, reached);
        hidden ^= lowest_bit(reached & hidden);
    }
    return hidden;
}

static void highlight_band(struct cluster *cluster, int band, uint64_t shown)
{
    const struct growth *growth = &cluster->growth;
    uint64_t words[MAX_BANDS];
    for (int column = 0; column < growth->tiles.columns; column++) {
        const uint32_t tile = band * growth->tiles.columns + column;
        const struct patch *patch = &growth->patches[tile];
        words[column] = patch->latest.cluster == shown ? patch->latest.sites
                        : patch->kept.cluster == shown ? patch->kept.sites
                                                       : 0;
        if (tile == growth->last_spread.tile && cluster->unpaid)
            words[column] &= ~unrevealed(cluster);
    }
    tiles_write_band(&growth->tiles, words, band, cluster->highlight);
}

const struct lattice *cluster_highlight(struct cluster *cluster)
{
    const struct growth *growth = &cluster->growth;
    const bool grown = cluster->stage == FLIPPING || cluster->stage == STARTING;
    const uint64_t shown = grown ? growth->largest : growth->current;
    for (int band = 0; band < tiles_bands(&growth->tiles); band++) {
        const bool reached = shown > 0 && growth->band_clusters[band] >= shown;
        if (reached || cluster->lit[band])
            highlight_band(cluster, band, shown);
        cluster->lit[band] = reached;
    }
    return cluster->highlight;
}

/* Wolff's mean cluster is the susceptibility, which is capped by the size at T_c and grows to the
 * whole lattice below it or in a field. */
double cluster_step_moves(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    const double sites = (double)system_sites(&system);
    if (settings->values[ISING_ALGORITHM].integer == ISING_SWENDSEN_WANG)
        return sites;
    const double cold = ISING_CRITICAL_TEMP * system_in_temps(&system, fabs(system.g));
    const double pinned = tanh(system_in_temps(&system, fabs(system.field)));
    if (cold > 1.01)
        return sites;
    const double free_size = fmin(pow(fmax(1 - cold, 1e-9), -1.75), pow(sites, 0.875));
    return fmin(free_size + sites * free_size * pinned, sites);
}

double cluster_step_nanoseconds(const struct settings *settings)
{
    const bool wolff = settings->values[ISING_ALGORITHM].integer == ISING_WOLFF;
    return 150 + (wolff ? 3 : 6) * cluster_step_moves(settings);
}
