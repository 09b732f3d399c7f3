/* One cluster of a step, as a lattice for the screen. */
#ifndef MODEL_ISING_HIGHLIGHT_H
#define MODEL_ISING_HIGHLIGHT_H

#include "model/ising/growth.h"

struct highlight {
    struct lattice *lattice;
    uint64_t cluster;
    bool lit[MAX_BANDS]; /* bands that may not be clear */
};

/* `cluster` is the current one or the largest. The last `hidden` sites to join it are left out. */
void highlight_update(struct highlight *highlight, struct growth *growth, uint64_t cluster,
                      int hidden);

#endif
