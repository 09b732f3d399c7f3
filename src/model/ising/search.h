/* Two sets of open bonds, the lower within the upper, and searches along them that can stop
 * anywhere. */
#ifndef MODEL_ISING_SEARCH_H
#define MODEL_ISING_SEARCH_H

#include "model/ising/tiles.h"

enum bound { BOUND_UPPER, BOUND_LOWER, BOUNDS };
enum bond { BOND_RIGHT = WAY_RIGHT, BOND_DOWN = WAY_DOWN, BOND_GHOST, BOND_KINDS };
enum joined { JOINED_UNKNOWN, JOINED_IN_NEITHER, JOINED_IN_UPPER, JOINED_IN_BOTH };

/* The bonds of one tile, and for each end of a search what it has done there. */
struct cell {
    uint64_t bonds[BOUNDS][BOND_KINDS];
    uint64_t reached[2], waiting[2];
    uint64_t search; /* an earlier one's `reached` and `waiting` count as empty */
};

/* A search spreads from both ends of a bond in turn, so it is over as soon as they touch or either
 * runs out of sites. */
struct search {
    struct tiles tiles;
    struct cell *cells;
    uint64_t number;
    struct tile_sites site;
    enum bond bond;
    enum bound bound;
    struct end {
        struct tile_queue queue;
        bool grounded;  /* it has reached the ghost */
        uint64_t doubt; /* not 0 if it has passed a bond that is open in the upper bound alone */
    } ends[2];
    int turn;
};

/* False if there is too little memory. It is to be freed either way. */
bool search_create(struct search *search, struct size size);
void search_free(struct search *search);

/* Asks whether the ends of a closed bond are joined by others. Unknown until enough moves have been
 * spent, one for each tile passed. */
void search_begin(struct search *search, struct tile_sites site, enum bond bond);
enum joined search_run(struct search *search, int64_t *moves);

/* Colouring starts with search_forget, and with `tiles.spins` clear. It gives a spin to the upper
 * bound's clusters that hold the sites just claimed, and returns false if the moves run out. */
void search_forget(struct search *search);
void search_claim(struct search *search, uint32_t tile, uint64_t sites);
bool search_colour(struct search *search, bool up, int64_t *moves);
uint64_t search_unclaimed(const struct search *search, uint32_t tile);

static inline uint64_t cell_doubt(const struct cell *cell, enum bond bond)
{
    return cell->bonds[BOUND_UPPER][bond] ^ cell->bonds[BOUND_LOWER][bond];
}

#endif
