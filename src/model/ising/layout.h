/* What the algorithms of this folder may do to a lattice, without knowing how its bits lie. */
#ifndef MODEL_ISING_LAYOUT_H
#define MODEL_ISING_LAYOUT_H

#include "model/ising/lattice.h"

enum { MAX_SIDE = 8192, MAX_ROW_WORDS = MAX_SIDE / 64 };

/* The sums from which every observable follows. */
struct tally {
    int64_t unlike;       /* of the 2 N bonds; a side of 2 joins the same pair twice */
    int64_t up;           /* set bits */
    int64_t staggered_up; /* set bits, after inverting the sites where x + y is odd */
};

void lattice_set(struct lattice *lattice, int x, int y, bool set);
void lattice_fill(struct lattice *lattice, bool set);

/* Site x of a plain row is bit x % 64 of word x / 64. Bits beyond the width are read as clear, and
 * ignored when written. */
static inline int row_words(int width)
{
    return (width + 63) / 64;
}
void lattice_read_row(const struct lattice *lattice, int y, uint64_t *row);
void lattice_write_row(struct lattice *lattice, int y, const uint64_t *row);

struct tally lattice_tally(const struct lattice *lattice);

#endif
