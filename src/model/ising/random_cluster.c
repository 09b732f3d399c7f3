/* Single-bond heat bath for the random-cluster model, from all open and from all closed. A field is
 * a bond from each site to a ghost spin. Giving each cluster a random sign makes an Ising sample.
 * J. Propp and D. Wilson, Random Struct. Algorithms 9, 223 (1996), section 4.2;
 * R. Edwards and A. Sokal, Phys. Rev. D 38, 2009 (1988). */
#include "model/ising/coupling.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A site owns its first three bonds, and holds a copy of its neighbours' other two. */
enum bond { RIGHT, DOWN, GHOST, LEFT, UP, BONDS };

/* A site is 16 bits: its bonds in the upper bound, those in the lower, a mark for each end of a
 * search, and the edges of the lattice that it lies on. */
enum { UPPER = 0, LOWER = BONDS, MARK = 2 * BONDS, EDGES = MARK + 2 };
enum { ALL_BONDS = (1 << BONDS) - 1, OWN_BONDS = (1 << LEFT) - 1, BOTH = 1 << UPPER | 1 << LOWER };
enum { NEAR_MARK = 1 << MARK, FAR_MARK = 2 << MARK, MARKS = NEAR_MARK | FAR_MARK };
enum { RIGHT_EDGE = 1, BOTTOM_EDGE = 2, LEFT_EDGE = 4, TOP_EDGE = 8, EDGE_KINDS = 16 };

enum answer { UNKNOWN, CONNECTED, APART };

/* Whether a bond's ends are joined by others. It spreads from both, so it ends as soon as either
 * runs out of sites or they touch. */
struct search {
    bool active;
    int bound;
    enum answer answer;
    uint32_t next, count; /* in the queue */
    uint32_t waiting[2];  /* sites in the queue from each end */
    bool grounded[2];     /* the end has reached the ghost */
    bool bounds_differ;   /* at some site that it passed */
};

struct random_cluster {
    struct size size;
    double field;
    int own_bonds;                 /* without a field, the ghost's is left out */
    uint64_t sure[3], possible[3]; /* thresholds to open a bond if its ends are apart; if joined */
    int offsets[EDGE_KINDS][BONDS];
    int x, bond; /* the next to be updated */
    struct search search;
    uint16_t *sites;
    uint32_t *queue; /* and later a forest, in which node 0 is the ghost and site s is node s + 1 */
};

static void destroy(void *bounds)
{
    struct random_cluster *model = bounds;
    free(model->sites);
    free(model->queue);
    free(model);
}

static void *create(const struct ising_system *system)
{
    const int width = system->size.width, sites = (int)system_sites(system);
    struct random_cluster *model = allocate(1, sizeof *model);
    model->size = system->size;
    model->field = system->field;
    model->own_bonds = system->field == 0 ? GHOST : GHOST + 1;
    for (int bond = RIGHT; bond <= GHOST; bond++) {
        const double open = system_bond_chance(system, bond == GHOST ? system->field : system->g);
        model->sure[bond] = toss_threshold(open / (2 - open));
        model->possible[bond] = toss_threshold(open);
    }
    for (int edges = 0; edges < EDGE_KINDS; edges++) {
        model->offsets[edges][RIGHT] = edges & RIGHT_EDGE ? 1 - width : 1;
        model->offsets[edges][LEFT] = edges & LEFT_EDGE ? width - 1 : -1;
        model->offsets[edges][DOWN] = edges & BOTTOM_EDGE ? width - sites : width;
        model->offsets[edges][UP] = edges & TOP_EDGE ? sites - width : -width;
    }
    model->sites = calloc(sites + PICTURE_BLOCK, sizeof *model->sites);
    model->queue = calloc(sites + 1, sizeof *model->queue);
    if (model->sites && model->queue)
        return model;
    destroy(model);
    return NULL;
}

static void part_row(void *bounds, int y)
{
    struct random_cluster *model = bounds;
    const int width = model->size.width;
    const int open = model->field == 0 ? ALL_BONDS & ~(1 << GHOST) : ALL_BONDS;
    const int edges = (y == 0) * TOP_EDGE | (y == model->size.height - 1) * BOTTOM_EDGE;
    uint16_t *row = &model->sites[y * width];
    for (int x = 0; x < width; x++)
        row[x] = (uint16_t)(open << UPPER | edges << EDGES);
    row[0] |= LEFT_EDGE << EDGES;
    row[width - 1] |= RIGHT_EDGE << EDGES;
}

/* The bonds that are open in the upper bound alone. */
static unsigned differences(unsigned site)
{
    return (site >> UPPER ^ site >> LOWER) & ALL_BONDS;
}

static uint32_t across(const struct random_cluster *model, uint32_t site, int bond)
{
    return site + model->offsets[model->sites[site] >> EDGES][bond];
}

/* `open` has the bit 1 << UPPER, 1 << LOWER, both or neither. */
static inline void set_bond(struct random_cluster *model, uint32_t site, int bond, unsigned open)
{
    uint16_t *near = &model->sites[site], *far = &model->sites[across(model, site, bond)];
    const int copy = bond == GHOST ? GHOST : bond + LEFT;
    *near = (uint16_t)((*near & ~(BOTH << bond)) | open << bond);
    *far = (uint16_t)((*far & ~(BOTH << copy)) | open << copy);
}

static void begin_search(struct random_cluster *model, uint32_t site, int bond, int bound)
{
    const bool to_ghost = bond == GHOST;
    model->search = (struct search){.active = true,
                                    .bound = bound,
                                    .count = to_ghost ? 1 : 2,
                                    .waiting = {1, 1},
                                    .grounded = {false, to_ghost}};
    model->queue[0] = site;
    model->queue[1] = across(model, site, bond);
    model->sites[site] |= NEAR_MARK;
    if (!to_ghost)
        model->sites[model->queue[1]] |= FAR_MARK;
}

/* Takes the next site from the queue and adds its neighbours, without a branch on any of them. */
static inline enum answer spread(struct random_cluster *model, struct search *search)
{
    static const enum bond ways[] = {RIGHT, DOWN, LEFT, UP};
    const uint32_t site = model->queue[search->next++];
    const unsigned bits = model->sites[site], mark = bits & MARKS, open = bits >> search->bound;
    const int end = mark == FAR_MARK;
    if (open >> GHOST & 1)
        search->grounded[end] = true;
    if (search->grounded[end])
        return search->grounded[!end] ? CONNECTED : UNKNOWN;
    search->bounds_differ |= differences(bits) != 0;
    const int *offsets = model->offsets[bits >> EDGES];
    uint32_t count = search->count;
    unsigned touched = 0;
#pragma GCC unroll 4
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        const uint32_t neighbour = site + offsets[ways[way]];
        const unsigned joined = open >> ways[way] & 1, theirs = model->sites[neighbour];
        const unsigned fresh = joined & !(theirs & MARKS);
        touched |= theirs & -joined;
        model->sites[neighbour] = (uint16_t)(theirs | (mark & -fresh));
        model->queue[count] = neighbour;
        count += fresh;
    }
    search->waiting[end] += count - search->count - 1;
    search->count = count;
    if (touched & (MARKS ^ mark))
        return CONNECTED;
    return search->waiting[end] ? UNKNOWN : APART;
}

/* True once it has the answer and has taken its marks away again. */
static bool run_search(struct random_cluster *model, int64_t *allowance)
{
    struct search search = model->search;
    int64_t moves = *allowance;
    for (; search.answer == UNKNOWN && moves > 0; moves--)
        search.answer = spread(model, &search);
    /* Unmarking is quick, and free unless there is much of it. */
    while (search.answer != UNKNOWN && search.count > 0 && moves > 0) {
        model->sites[model->queue[--search.count]] &= (uint16_t)~MARKS;
        moves -= search.count > 64;
    }
    model->search = search;
    *allowance = moves;
    return search.count == 0;
}

/* Opens the bond, which is closed, in each bound that joins its ends. False if the moves run out.
 */
static bool open_if_joined(struct random_cluster *model, uint32_t site, int bond, int64_t *moves)
{
    struct search *search = &model->search;
    while (run_search(model, moves)) {
        if (search->answer == APART && search->bound == LOWER && search->bounds_differ) {
            begin_search(model, site, bond, UPPER);
            continue;
        }
        if (search->answer == CONNECTED)
            set_bond(model, site, bond, 1U << UPPER | 1U << search->bound);
        search->active = false;
        return true;
    }
    return false;
}

static bool update_bond(struct random_cluster *model, uint32_t site, int bond, struct sweep *sweep)
{
    if (!model->search.active) {
        const uint64_t coin = toss(&sweep->coins), sure = model->sure[bond];
        set_bond(model, site, bond, (coin < sure) * BOTH);
        if (coin - sure >= model->possible[bond] - sure)
            return true;
        begin_search(model, site, bond, LOWER);
    }
    return open_if_joined(model, site, bond, &sweep->moves);
}

static bool undecided(unsigned site)
{
    return differences(site) & OWN_BONDS;
}

static bool update_row(void *bounds, int y, struct sweep *sweep)
{
    struct random_cluster *model = bounds;
    for (int x = model->x, bond = model->bond; x < model->size.width; x++, bond = RIGHT) {
        const uint32_t site = y * model->size.width + x;
        const bool was_undecided = undecided(model->sites[site]);
        while (bond < model->own_bonds && update_bond(model, site, bond, sweep))
            bond++;
        sweep->undecided += undecided(model->sites[site]) - was_undecided;
        if (bond < model->own_bonds) {
            model->x = x;
            model->bond = bond;
            return false;
        }
        sweep->moves--;
    }
    model->x = 0;
    model->bond = RIGHT;
    return true;
}

static void picture_row(const void *bounds, int y, enum bound_picture picture,
                        uint8_t *restrict flags)
{
    const struct random_cluster *model = bounds;
    const int width = model->size.width;
    const uint16_t *sites = &model->sites[y * width];
    const uint16_t upper = picture == PICTURE_UPPER ? 1 << RIGHT << UPPER : 0;
    const uint16_t lower = picture == PICTURE_LOWER ? 1 << RIGHT << LOWER : 0;
    const uint16_t differing = picture == PICTURE_UNDECIDED ? OWN_BONDS : 0;
    for (int x = 0; x < width; x += PICTURE_BLOCK, sites += PICTURE_BLOCK, flags += PICTURE_BLOCK)
        for (int i = 0; i < PICTURE_BLOCK; i++)
            flags[i] = ((sites[i] & (upper | lower)) | (differences(sites[i]) & differing)) != 0;
}

static uint32_t find_root(uint32_t *parents, uint32_t node)
{
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

/* A parent always comes before its child. */
static void join(uint32_t *parents, uint32_t a, uint32_t b)
{
    const uint32_t root_a = find_root(parents, a), root_b = find_root(parents, b);
    parents[GREATER(root_a, root_b)] = LESSER(root_a, root_b);
}

static void join_row(void *bounds, int y)
{
    struct random_cluster *model = bounds;
    uint32_t *parents = model->queue;
    parents[0] = 0;
    for (int x = 0; x < model->size.width; x++) {
        const uint32_t site = y * model->size.width + x;
        parents[site + 1] = site + 1;
        for (int bond = 0; bond < BONDS; bond++) {
            const uint32_t other = bond == GHOST ? 0 : across(model, site, bond) + 1;
            if (other <= site && model->sites[site] >> UPPER >> bond & 1)
                join(parents, site + 1, other);
        }
    }
}

/* Each node's parent is replaced by its spin. */
static void colour_row(void *bounds, int y, struct rng *coins, uint8_t *flags)
{
    struct random_cluster *model = bounds;
    uint32_t *nodes = model->queue;
    nodes[0] = model->field > 0;
    for (int x = 0; x < model->size.width; x++) {
        const uint32_t node = y * model->size.width + x + 1;
        nodes[node] = nodes[node] == node ? (uint32_t)(rng_next(coins) >> 63) : nodes[nodes[node]];
        flags[x] = (uint8_t)nodes[node];
    }
}

const struct coupling random_cluster_coupling = {
    .create = create,
    .destroy = destroy,
    .part_row = part_row,
    .update_row = update_row,
    .picture_row = picture_row,
    .prepare_row = join_row,
    .sample_row = colour_row,
};
