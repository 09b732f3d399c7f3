/* Single-bond heat bath for the random-cluster model, from all open and from all closed. A field is
 * a bond from each site to a ghost spin. Giving each cluster a random sign makes an Ising sample.
 * J. Propp and D. Wilson, Random Struct. Algorithms 9, 223 (1996);
 * R. Edwards and A. Sokal, Phys. Rev. D 38, 2009 (1988). */
#include "model/ising/coupling.h"

#include "base/memory.h"
#include "model/ising/search.h"

#include <stdlib.h>

struct random_cluster {
    struct search search;
    double field;
    int kinds; /* of bond: without a field, the ghost's is left out */
    /* Thresholds to open a bond whose ends are otherwise apart, and one whose ends are joined. */
    uint64_t if_apart[BOND_KINDS], if_joined[BOND_KINDS];

    int column, kind;        /* the word of bonds that a pass has got to */
    uint64_t unwritten;      /* its bonds that still have their old state */
    uint64_t sure, doubtful; /* those whose coins open them anyway; only if joined */
    bool searching;          /* the moves ran out inside a search */
    bool up;                 /* the spin of the cluster that is being coloured */
};

static void destroy(void *bounds)
{
    struct random_cluster *model = bounds;
    search_free(&model->search);
    free(model);
}

static void *create(const struct ising_system *system)
{
    struct random_cluster *model = allocate(1, sizeof *model);
    model->field = system->field;
    model->kinds = system->field == 0 ? BOND_GHOST : BOND_KINDS;
    for (int kind = 0; kind < BOND_KINDS; kind++) {
        const double strength = kind == BOND_GHOST ? system->field : system->g;
        const double open = system_bond_chance(system, strength);
        model->if_apart[kind] = toss_threshold(open / (2 - open));
        model->if_joined[kind] = toss_threshold(open);
    }
    if (search_create(&model->search, system->size))
        return model;
    destroy(model);
    return NULL;
}

static uint32_t tile_at(const struct random_cluster *model, int band, int column)
{
    return band * model->search.tiles.columns + column;
}

static bool part(void *bounds, int band, struct progress *progress)
{
    struct random_cluster *model = bounds;
    const struct tiles *tiles = &model->search.tiles;
    for (int column = 0; column < tiles->columns; column++) {
        const uint32_t tile = tile_at(model, band, column);
        for (int kind = 0; kind < model->kinds; kind++) {
            model->search.cells[tile].bonds[BOUND_UPPER][kind] = tile_shape(tiles, tile)->inside;
            model->search.cells[tile].bonds[BOUND_LOWER][kind] = 0;
        }
        tiles->spins[tile] = 0;
    }
    progress->moves -= tiles->size.width;
    return true;
}

static uint64_t undecided(const struct cell *cell)
{
    return cell_doubt(cell, BOND_RIGHT) | cell_doubt(cell, BOND_DOWN) |
           cell_doubt(cell, BOND_GHOST);
}

static void toss_word(struct random_cluster *model, uint64_t inside, struct progress *progress)
{
    const uint64_t if_apart = model->if_apart[model->kind];
    const uint64_t if_joined = model->if_joined[model->kind];
    struct rng coins = progress->coins;
    uint64_t sure = 0, possible = 0;
    for (uint64_t left = inside; left; left &= left - 1) {
        const uint64_t coin = toss(&coins);
        sure |= lowest_bit(left) & -(uint64_t)(coin < if_apart);
        possible |= lowest_bit(left) & -(uint64_t)(coin < if_joined);
    }
    progress->coins = coins;
    model->sure = sure;
    model->doubtful = possible & ~sure;
    model->unwritten = inside;
}

/* Gives these bonds of the word the state that is sure, which for a doubtful one is closed. */
static void write_bonds(struct random_cluster *model, struct cell *cell, uint64_t bonds)
{
    bonds &= model->unwritten;
    model->unwritten ^= bonds;
    for (int bound = 0; bound < BOUNDS; bound++) {
        uint64_t *word = &cell->bonds[bound][model->kind];
        *word = (*word & ~bonds) | (model->sure & bonds);
    }
}

/* Updates the word's bonds one after another. False if the moves run out. */
static bool update_word(struct random_cluster *model, uint32_t tile, struct progress *progress)
{
    struct search *search = &model->search;
    struct cell *cell = &search->cells[tile];
    if (!model->searching)
        toss_word(model, tile_shape(&search->tiles, tile)->inside, progress);
    for (; model->doubtful; model->doubtful &= model->doubtful - 1) {
        const struct tile_sites site = {tile, lowest_bit(model->doubtful)};
        if (!model->searching) {
            write_bonds(model, cell, site.bits | (site.bits - 1));
            search_begin(search, site, model->kind);
        }
        const enum joined joined = search_run(search, &progress->moves);
        model->searching = joined == JOINED_UNKNOWN;
        if (model->searching)
            return false;
        cell->bonds[BOUND_UPPER][model->kind] |= joined != JOINED_IN_NEITHER ? site.bits : 0;
        cell->bonds[BOUND_LOWER][model->kind] |= joined == JOINED_IN_BOTH ? site.bits : 0;
    }
    write_bonds(model, cell, UINT64_MAX);
    return true;
}

static bool update_tile(struct random_cluster *model, uint32_t tile, struct progress *progress)
{
    const struct cell *cell = &model->search.cells[tile];
    progress->undecided -= __builtin_popcountll(undecided(cell));
    while (model->kind < model->kinds && update_word(model, tile, progress))
        model->kind++;
    progress->undecided += __builtin_popcountll(undecided(cell));
    if (model->kind < model->kinds)
        return false;
    model->kind = 0;
    progress->moves -= __builtin_popcountll(tile_shape(&model->search.tiles, tile)->inside);
    return true;
}

static bool pin_tile(struct random_cluster *model, uint32_t tile, struct progress *progress)
{
    struct search *search = &model->search;
    if (tile == 0 && !model->searching)
        search_forget(search);
    search_claim(search, tile, search->cells[tile].bonds[BOUND_UPPER][BOND_GHOST]);
    model->searching = !search_colour(search, model->field > 0, &progress->moves);
    return !model->searching;
}

static bool colour_tile(struct random_cluster *model, uint32_t tile, struct progress *progress)
{
    struct search *search = &model->search;
    while (search_colour(search, model->up, &progress->moves)) {
        const uint64_t left = search_unclaimed(search, tile);
        if (!left)
            return true;
        model->up = rng_next(&progress->coins) >> 63;
        search_claim(search, tile, lowest_bit(left));
    }
    return false;
}

static bool for_each_tile(struct random_cluster *model, int band, struct progress *progress,
                          bool (*work)(struct random_cluster *, uint32_t, struct progress *))
{
    for (; model->column < model->search.tiles.columns; model->column++)
        if (progress->moves <= 0 || !work(model, tile_at(model, band, model->column), progress))
            return false;
    model->column = 0;
    return true;
}

static bool sweep(void *bounds, int band, struct progress *progress)
{
    return for_each_tile(bounds, band, progress, update_tile);
}

static bool pin(void *bounds, int band, struct progress *progress)
{
    return for_each_tile(bounds, band, progress, pin_tile);
}

static bool colour(void *bounds, int band, struct progress *progress)
{
    return for_each_tile(bounds, band, progress, colour_tile);
}

static void picture(const void *bounds, int band, enum bound_picture shown, struct band *rows)
{
    const struct random_cluster *model = bounds;
    const struct cell *cells = &model->search.cells[tile_at(model, band, 0)];
    const enum bound bound = shown == PICTURE_UPPER ? BOUND_UPPER : BOUND_LOWER;
    uint64_t words[MAX_BANDS];
    for (int column = 0; column < model->search.tiles.columns; column++)
        words[column] = shown == PICTURE_UNDECIDED ? undecided(&cells[column])
                                                   : cells[column].bonds[bound][BOND_RIGHT];
    tiles_to_rows(&model->search.tiles, words, rows);
}

static void sample(const void *bounds, int band, struct band *rows)
{
    const struct random_cluster *model = bounds;
    tiles_to_rows(&model->search.tiles, &model->search.tiles.spins[tile_at(model, band, 0)], rows);
}

const struct coupling random_cluster_coupling = {
    .strip_rows = TILE_SIDE,
    .create = create,
    .destroy = destroy,
    .passes = {[PASS_PART] = part, [PASS_SWEEP] = sweep, [PASS_PIN] = pin, [PASS_COLOUR] = colour},
    .picture = picture,
    .sample = sample,
};
