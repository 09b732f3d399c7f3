/* A monotone chain on the lattice, run from its highest and its lowest state with the same coins.
 * Everything is done a row at a time, so that the work can stop anywhere. */
#ifndef MODEL_ISING_COUPLING_H
#define MODEL_ISING_COUPLING_H

#include "model/ising/system.h"
#include "stats/rng.h"

enum bound_picture { PICTURE_UPPER, PICTURE_LOWER, PICTURE_UNDECIDED, PICTURE_COUNT };

/* Pictures are made in whole blocks of sites, a loop that compilers vectorise. The bounds have room
 * for the last one. */
enum { PICTURE_BLOCK = 64 };

/* What a row's update draws on, and what it keeps count of. */
struct sweep {
    struct rng coins;
    int64_t moves;
    int64_t undecided; /* sites at which the bounds differ */
};

/* Rows are visited in order, and read out as a flag of 0 or 1 for each site. For g < 0 every other
 * spin is inverted in them, which makes the system a ferromagnet. */
struct coupling {
    /* NULL if there is too little memory. */
    void *(*create)(const struct ising_system *system);
    void (*destroy)(void *bounds);
    /* Sets the bounds as far apart as they can be. */
    void (*part_row)(void *bounds, int y);
    /* False if the moves ran out, in which case it is to be called again. */
    bool (*update_row)(void *bounds, int y, struct sweep *sweep);
    void (*picture_row)(const void *bounds, int y, enum bound_picture picture, uint8_t *flags);
    /* Optional. A pass over the bounds, once they have met, before their spins are asked for. */
    void (*prepare_row)(void *bounds, int y);
    void (*sample_row)(void *bounds, int y, struct rng *coins, uint8_t *flags);
    bool pictures_spins;
};

extern const struct coupling sandwich_coupling, random_cluster_coupling;

/* The logarithm of the number of sweeps that the sandwich needs, roughly and if anything too low.
 */
double sandwich_log_sweeps(const struct ising_system *system);

/* A coin comes up with a probability when it is below that probability's threshold. */
static inline uint64_t toss(struct rng *coins)
{
    return rng_next(coins) >> 1;
}

static inline uint64_t toss_threshold(double probability)
{
    return (uint64_t)(probability * 0x1p63);
}

#endif
