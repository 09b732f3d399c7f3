/* A monotone chain on the lattice, run from its highest and its lowest state with the same coins.
 * Everything is done a strip of rows at a time, so that the work can stop anywhere. */
#ifndef MODEL_ISING_COUPLING_H
#define MODEL_ISING_COUPLING_H

#include "model/ising/system.h"
#include "model/ising/tiles.h"
#include "stats/rng.h"

enum bound_picture { PICTURE_UPPER, PICTURE_LOWER, PICTURE_UNDECIDED, PICTURE_COUNT };

/* Passes over the strips. */
enum pass {
    PASS_PART,  /* sets the bounds as far apart as they can be */
    PASS_SWEEP, /* updates both */
    PASS_PIN,   /* once they have met, this and the next turn them into spins */
    PASS_COLOUR,
    PASS_COUNT
};

/* What a pass draws on, and what it keeps count of. */
struct progress {
    struct rng coins;
    int64_t moves;
    int64_t undecided; /* sites at which the bounds differ */
};

/* For g < 0 every other spin is inverted, which makes the system a ferromagnet. */
struct coupling {
    int strip_rows;
    bool pictures_spins;
    /* NULL if there is too little memory. */
    void *(*create)(const struct ising_system *system);
    void (*destroy)(void *bounds);
    /* False if the moves ran out, in which case it is to be called again. NULL if not needed. */
    bool (*passes[PASS_COUNT])(void *bounds, int strip, struct progress *progress);
    void (*picture)(const void *bounds, int strip, enum bound_picture picture, struct band *rows);
    void (*sample)(const void *bounds, int strip, struct band *rows);
};

extern const struct coupling sandwich_coupling, random_cluster_coupling;

/* The logarithm of the number of sweeps that the sandwich needs, roughly. */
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
