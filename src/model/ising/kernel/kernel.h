/* The hot loops over a lattice. body.h is their one source, and is compiled once for each
 * instruction set; all give the same result, bit for bit. */
#ifndef MODEL_ISING_KERNEL_KERNEL_H
#define MODEL_ISING_KERNEL_KERNEL_H

#include "model/ising/rule.h"
#include "stats/rng.h"

struct counts {
    struct tally tally; /* of the lattice, kept up to date flip by flip */
    int64_t attempts, flips;
};

/* All that single-site updates read and write. */
struct updater {
    struct rule rule;
    /* Word i of a plane draws from generator i % CHUNK_WORDS, whatever the width of a vector. */
    struct lanes generators[4];
    struct rng rng; /* for sites that are updated one at a time */
    uint64_t tosses[MAX_COINS][CHUNK_WORDS + 1];
    int tosses_left;
    struct lattice *lattice;
    struct counts counts;
};

struct kernel {
    /* Each attempts some sites in its order. The first takes the slots of one colour from the
     * start of a chunk to the end of a chunk or of the plane; the second, the sites from (x, y) to
     * the end of the row before `end_y`. */
    void (*checkerboard)(struct updater *updater, int colour, int slot, int end_slot);
    void (*typewriter)(struct updater *updater, int x, int y, int end_y);
    void (*random)(struct updater *updater, int count);

    /* As in layout.h and lattice.h. */
    void (*read_row)(const struct lattice *lattice, int y, uint64_t *row);
    void (*write_row)(struct lattice *lattice, int y, const uint64_t *row);
    struct tally (*tally)(const struct lattice *lattice);
    void (*majority)(const struct lattice *lattice, struct blocks blocks, bool *set);
};

extern const struct kernel kernel_baseline, kernel_avx2, kernel_avx512;

static inline const struct kernel *kernel_for(enum instruction_set set)
{
#ifdef __x86_64__
    if (set != ISA_BASELINE)
        return set == ISA_AVX2 ? &kernel_avx2 : &kernel_avx512;
#endif
    (void)set;
    return &kernel_baseline;
}

/* Uniform below 2^63, to be compared with a rule's scalar thresholds. */
ALWAYS_INLINE uint64_t draw(struct rng *rng)
{
    return rng_next(rng) >> 1;
}

ALWAYS_INLINE void choose_site(struct size size, struct rng *rng, int *x, int *y)
{
    /* What is left of the fraction after choosing the column chooses the row. */
    __extension__ typedef unsigned __int128 product;
    const product across = (product)rng_next(rng) * (uint64_t)size.width;
    *x = (int)(across >> 64);
    *y = (int)((product)(uint64_t)across * (uint64_t)size.height >> 64);
}

ALWAYS_INLINE void attempt_site(struct lattice *lattice, const struct rule *rule,
                                struct site_address site, uint64_t uniform, struct counts *counts)
{
    const int neighbours = up_neighbours(lattice, site);
    counts->attempts += uniform < rule->attempt_below;
    if (uniform < rule->flip_below[bit_at(lattice->bits, site.bit)][neighbours]) {
        flip_site(lattice, site, neighbours, &counts->tally);
        counts->flips++;
    }
}

#endif
