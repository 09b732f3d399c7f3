/* The `exact` and `guide` hooks of `ising` and `perfect`. */
#ifndef MODEL_ISING_EXACT_H
#define MODEL_ISING_EXACT_H

#include "model/model.h"

void ising_exact(const struct settings *settings, double *values);

/* The infinite lattice, with no field. */
void ising_guide(const struct settings *settings, double *values);

#endif
