/* A torus of one bit a site, as it is seen from outside this folder. */
#ifndef MODEL_ISING_LATTICE_H
#define MODEL_ISING_LATTICE_H

#include "model/parameter.h"

struct lattice;

/* `count` square blocks of `side` sites each way, the first with its corner at site (x, y). The
 * region lies within the lattice, except that its last row and column of blocks may be cut
 * short. */
struct blocks {
    int x, y, side;
    struct size count;
    bool staggered; /* with every other site inverted, which shows an antiferromagnet's domains */
};

/* All clear. NULL if there is too little memory. */
struct lattice *lattice_create(struct size size);
void lattice_destroy(struct lattice *lattice);                     /* takes NULL too */
void lattice_copy(struct lattice *to, const struct lattice *from); /* of the same size */

struct size lattice_size(const struct lattice *lattice);
bool lattice_get(const struct lattice *lattice, int x, int y);

/* Whether most bits of each block are set, row by row. A tie goes to the block's first site. */
void lattice_majority(const struct lattice *lattice, struct blocks blocks, bool *set);

#endif
