#include "model/ising/search.h"

#include <stdlib.h>

bool search_create(struct search *search, struct size size)
{
    if (!tiles_create(&search->tiles, size))
        return false;
    search->cells = calloc(search->tiles.count, sizeof *search->cells);
    return search->cells && queue_create(&search->ends[0].queue, &search->tiles) &&
           queue_create(&search->ends[1].queue, &search->tiles);
}

void search_free(struct search *search)
{
    tiles_free(&search->tiles);
    free(search->cells);
    free(search->ends[0].queue.tiles);
    free(search->ends[1].queue.tiles);
}

void search_forget(struct search *search)
{
    search->number++;
    for (int end = 0; end < 2; end++) {
        search->ends[end].queue.head = search->ends[end].queue.tail = 0;
        search->ends[end].grounded = false;
        search->ends[end].doubt = 0;
    }
}

/* Returns those of the sites that the other end has reached. */
ALWAYS_INLINE uint64_t reach(struct search *search, int end, uint32_t tile, uint64_t sites)
{
    struct cell *cell = &search->cells[tile];
    const uint64_t current = -(uint64_t)(cell->search == search->number);
    const uint64_t reached = cell->reached[end] & current, waiting = cell->waiting[end] & current;
    cell->search = search->number;
    cell->reached[end] = reached | sites;
    cell->waiting[end] = waiting | (sites & ~reached);
    cell->reached[!end] &= current;
    cell->waiting[!end] &= current;
    queue_add_if(&search->ends[end].queue, tile, ((sites & ~reached) != 0) & (waiting == 0));
    return sites & cell->reached[!end];
}

/* Fills the next tile in the end's queue, and returns the sites that it spread from or to. */
ALWAYS_INLINE struct tile_sites fill(struct search *search, int end, enum bound bound)
{
    const uint32_t tile = queue_next(&search->ends[end].queue);
    struct cell *cell = &search->cells[tile];
    const uint64_t sites =
        tile_fill(tile_shape(&search->tiles, tile), cell->bonds[bound], cell->waiting[end]);
    cell->waiting[end] = 0;
    cell->reached[end] |= sites;
    return (struct tile_sites){tile, sites};
}

/* Goes on from a filled tile into those around it. True if that meets the other end. */
ALWAYS_INLINE bool spill(struct search *search, int end, enum bound bound, struct tile_sites filled)
{
    const struct shape *shape = tile_shape(&search->tiles, filled.tile);
    const struct cell *cell = &search->cells[filled.tile];
    uint64_t met = 0, doubt = filled.bits & cell_doubt(cell, BOND_GHOST);
    FOR_EACH_WAY (way) {
        const uint32_t next = filled.tile + shape->next[way];
        const uint64_t edge = filled.bits & shape->edge[way];
        uint64_t beyond;
        if (way < WAY_LEFT) {
            beyond = rotate(edge & cell->bonds[bound][way], shape->turn[way]);
            doubt |=
                (filled.bits | step_within(filled.bits, opposite(way))) & cell_doubt(cell, way);
        } else {
            const uint64_t across = rotate(edge, shape->turn[way]);
            beyond = across & search->cells[next].bonds[bound][opposite(way)];
            doubt |= across & cell_doubt(&search->cells[next], opposite(way));
        }
        met |= reach(search, end, next, beyond);
    }
    search->ends[end].doubt |= doubt;
    return met;
}

static void begin_in(struct search *search, enum bound bound)
{
    const struct tile_sites site = search->site;
    const int way = search->bond;
    search_forget(search);
    search->bound = bound;
    search->turn = 0;
    reach(search, 0, site.tile, site.bits);
    if (search->bond == BOND_GHOST) {
        search->ends[1].grounded = true;
        return;
    }
    const struct shape *shape = tile_shape(&search->tiles, site.tile);
    if (site.bits & shape->edge[way])
        reach(search, 1, site.tile + shape->next[way], rotate(site.bits, shape->turn[way]));
    else
        reach(search, 1, site.tile, step_within(site.bits, way));
}

void search_begin(struct search *search, struct tile_sites site, enum bond bond)
{
    search->site = site;
    search->bond = bond;
    begin_in(search, BOUND_LOWER);
}

/* The lower bound is searched first. The upper needs a search of its own only if an end was cut off
 * by a bond that is open there. */
enum joined search_run(struct search *search, int64_t *moves)
{
    while (*moves > 0) {
        --*moves;
        const enum bound bound = search->bound;
        const int end = search->turn ^ search->ends[search->turn].grounded;
        struct end *own = &search->ends[end];
        search->turn = !end;
        const struct tile_sites filled = fill(search, end, bound);
        const struct cell *cell = &search->cells[filled.tile];
        own->grounded = filled.bits & cell->bonds[bound][BOND_GHOST];
        if ((filled.bits & cell->reached[!end]) || (own->grounded && search->ends[!end].grounded) ||
            spill(search, end, bound, filled))
            return bound == BOUND_LOWER ? JOINED_IN_BOTH : JOINED_IN_UPPER;
        if (own->grounded || !queue_is_empty(&own->queue))
            continue;
        if (bound == BOUND_UPPER || !own->doubt)
            return JOINED_IN_NEITHER;
        begin_in(search, BOUND_UPPER);
    }
    return JOINED_UNKNOWN;
}

void search_claim(struct search *search, uint32_t tile, uint64_t sites)
{
    reach(search, 0, tile, sites);
}

bool search_colour(struct search *search, bool up, int64_t *moves)
{
    for (--*moves; !queue_is_empty(&search->ends[0].queue); --*moves) {
        if (*moves < 0)
            return false;
        const struct tile_sites filled = fill(search, 0, BOUND_UPPER);
        search->tiles.spins[filled.tile] |= up ? filled.bits : 0;
        spill(search, 0, BOUND_UPPER, filled);
    }
    return true;
}

uint64_t search_unclaimed(const struct search *search, uint32_t tile)
{
    const struct cell *cell = &search->cells[tile];
    return tile_shape(&search->tiles, tile)->inside &
           ~(cell->search == search->number ? cell->reached[0] : 0);
}
