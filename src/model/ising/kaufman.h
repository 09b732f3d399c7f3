/* The energy and heat capacity of the Ising model with no field. */
#ifndef MODEL_ISING_KAUFMAN_H
#define MODEL_ISING_KAUFMAN_H

#include "model/parameter.h"

/* Per site, and the energy in units of |g|. */
struct thermal {
    double energy, heat_capacity;
};

/* `coupling` is g / T, and finite. Both are NaN for a frustrated lattice well below T_c, where the
 * formula's terms cancel. */
struct thermal kaufman_torus(struct size size, double coupling);

/* The infinite lattice. Its heat capacity at T_c is NaN. */
struct thermal onsager_plane(double coupling);

#endif
