/* The configurations from which a chain can start. */
#ifndef MODEL_ISING_START_H
#define MODEL_ISING_START_H

#include "model/ising/system.h"

enum ising_start {
    START_COLD,    /* a ground state */
    START_HOT,     /* independent random spins */
    START_STRIPES, /* one site wide */
    START_DROPLET, /* a disc of one ordered phase in the other */
};

void start_lattice(struct lattice *lattice, const struct ising_system *system,
                   enum ising_start start, uint64_t key);

#endif
