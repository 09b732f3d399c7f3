/* The Ising model on a torus: H = -g sum s s' - h sum s. A set bit is a spin up. */
#ifndef MODEL_ISING_ISING_H
#define MODEL_ISING_ISING_H

#include "model/ising/lattice.h"
#include "model/model.h"

extern const struct model ising_model;

/* `perfect` has the first four too. */
enum ising_parameter {
    ISING_TEMP,
    ISING_G,
    ISING_FIELD,
    ISING_SIZE,
    ISING_ALGORITHM,
    ISING_ORDER,
    ISING_START
};

enum ising_algorithm { ISING_METROPOLIS, ISING_HEAT_BATH, ISING_WOLFF, ISING_SWENDSEN_WANG };

/* `perfect` has the first six too. */
enum ising_observable {
    ISING_ENERGY,
    ISING_MAGNETISATION,
    ISING_ORDER_PARAMETER,
    ISING_HEAT_CAPACITY,
    ISING_SUSCEPTIBILITY,
    ISING_BINDER,
    ISING_ACTIVITY /* the acceptance or the cluster size */
};

enum attempt_outcome { ATTEMPT_FLIPPED, ATTEMPT_KEPT, ATTEMPT_PASSED_OVER };

struct ising_attempt {
    int x, y;
    double energy_change, probability;
    enum attempt_outcome outcome;
};

struct ising;

/* Ask again after the chain has run: a cluster algorithm brings it up to date only here. */
const struct lattice *ising_spins(const struct ising *ising);

/* The cluster that is growing or was flipped last (the largest flipped one, for Swendsen-Wang).
 * NULL for a single-site algorithm. */
const struct lattice *ising_cluster(struct ising *ising);

/* NULL unless the last thing done was one move of a single-site algorithm. */
const struct ising_attempt *ising_last_attempt(const struct ising *ising);

/* A site outside the lattice is ignored. */
void ising_paint(struct ising *ising, int x, int y, bool up);

#endif
