/* The Wolff and Swendsen-Wang algorithms. They work on their own copy of the spins. */
#ifndef MODEL_ISING_CLUSTER_H
#define MODEL_ISING_CLUSTER_H

#include "model/ising/ising.h"

struct cluster;

/* Starts from `spins`, which must outlive it. The algorithm is fixed from here on. NULL if there is
 * too little memory. */
struct cluster *cluster_create(const struct settings *settings, struct lattice *spins, uint64_t key,
                               struct error *error);
void cluster_destroy(struct cluster *cluster);

/* Both are safe inside a step. */
void cluster_change(struct cluster *cluster, const struct settings *settings);
void cluster_paint(struct cluster *cluster, int x, int y, bool up);

/* As a model's `advance`, with every measured observable recorded. A move adds one site to a
 * cluster and no move is overspent, so an allowance of 1 serves as the model's `move`. */
void cluster_advance(struct cluster *cluster, struct batch *batch);

/* Brings the lattice that it started from up to date: before that is shown or taken over. */
void cluster_write_spins(struct cluster *cluster);

/* As ising_cluster. */
const struct lattice *cluster_highlight(struct cluster *cluster);

double cluster_step_moves(const struct settings *settings);
double cluster_step_nanoseconds(const struct settings *settings);

#endif
