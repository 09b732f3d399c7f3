/* Holds a sampler of the Ising model against the tables of exact values. */
#ifndef MODEL_ISING_REFERENCE_H
#define MODEL_ISING_REFERENCE_H

#include "model/ising/system.h"
#include "support/simulate.h"
#include "support/table.h"

enum { SHARED_OBSERVABLES = ISING_BINDER + 1 };

extern const char *const shared_observable_names[SHARED_OBSERVABLES];

/* The system in a row of either table, and any `more` words. */
struct settings settings_from_row(const struct model *model, const struct table *table, size_t row,
                                  const char *more);

/* Runs a chain, and checks each shared observable whose exact value is known. */
void assert_samples_exactly(struct settings settings, uint64_t steps);

/* The sites at which two lattices differ; with NULL for the second, the set sites of the first. */
int count_differences(const struct lattice *a, const struct lattice *b);

#endif
