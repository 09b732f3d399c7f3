/* Sweeps of a single-site algorithm, which can stop anywhere and go on later. */
#ifndef MODEL_ISING_SWEEPER_H
#define MODEL_ISING_SWEEPER_H

#include "model/ising/system.h"

enum site_order { ORDER_CHECKERBOARD, ORDER_TYPEWRITER, ORDER_RANDOM };

struct sweeper;

/* From now on the lattice may be changed only through the sweeper. It needs a rule before it can
 * run. */
struct sweeper *sweeper_create(struct lattice *lattice, uint64_t key);
void sweeper_destroy(struct sweeper *sweeper);

/* Holds from the next site on. A new order begins a new sweep. */
void sweeper_set_rule(struct sweeper *sweeper, const struct ising_system *system,
                      enum ising_algorithm algorithm, enum site_order order);

/* Both return true if they finished a sweep. The first takes what it
 * made from `moves`, and goes beyond them by a row or a chunk at most. */
bool sweeper_advance(struct sweeper *sweeper, int64_t *moves);
bool sweeper_move(struct sweeper *sweeper, struct ising_attempt *attempt);

/* Flips per attempt since this was last taken, or the rule was set. */
double sweeper_take_acceptance(struct sweeper *sweeper);
struct tally sweeper_tally(const struct sweeper *sweeper);

void sweeper_paint(struct sweeper *sweeper, int x, int y, bool up);

/* Roughly, with the analysis of its measurements. */
double sweep_nanoseconds(struct size size, enum site_order order);

#endif
