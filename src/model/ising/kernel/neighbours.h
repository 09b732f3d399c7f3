/* Walks along a plane a vector at a time, and finds each site's neighbours in the other plane. */
#ifndef MODEL_ISING_KERNEL_NEIGHBOURS_H
#define MODEL_ISING_KERNEL_NEIGHBOURS_H

#include "model/ising/kernel/vector.h"

struct walk {
    const struct lattice *lattice;
    uint64_t *own;
    const uint64_t *bits;
    size_t other, pitch; /* `other` is the origin of that plane */
    struct columns columns;
    int word, phase; /* in the plane, and in the columns' period */
};

struct neighbourhood {
    vector spins, above, below, near, far;
    vector inside; /* the slots for which all this holds */
};

/* Continues a plane into both its margins for a row, so that the rows wrap by themselves. */
KERNEL_INLINE void wrap_rows(const struct lattice *lattice, int colour)
{
    uint64_t *bits = lattice->bits;
    const size_t start = lattice->origin[colour],
                 end = row_bit(lattice, colour, lattice->size.height);
    const uint64_t last = bits[end / 64] & ~(UINT64_MAX << end % 64);
    for (size_t done = 64; done < 64 + (size_t)lattice->pitch; done += 64) {
        bits[(start - done) / 64] = bits_at(bits, end - done);
        bits[(end + done) / 64] = bits_at(bits, start + done - end % 64);
    }
    bits[end / 64] = last | bits[start / 64] << end % 64;
}

KERNEL_INLINE struct walk walk_from(const struct lattice *lattice, int colour, int word)
{
    wrap_rows(lattice, !colour);
    return (struct walk){
        .lattice = lattice,
        .own = lattice->bits + lattice->origin[colour] / 64,
        .bits = lattice->bits,
        .other = lattice->origin[!colour] / 64 * 64,
        .pitch = lattice->pitch,
        .columns = lattice->columns[colour],
        .word = word,
        .phase = word ? word % lattice->period : 0,
    };
}

KERNEL_INLINE void walk_on(struct walk *walk)
{
    walk->word += VECTOR_WORDS;
    walk->phase += VECTOR_WORDS;
    if (walk->phase >= walk->lattice->period)
        walk->phase -= walk->lattice->period;
}

KERNEL_INLINE vector load_step(const struct step_mask *step, int word)
{
    return load(step->around + CHUNK_WORDS + CLAMP(word - step->word, -CHUNK_WORDS, 1));
}

KERNEL_INLINE struct neighbourhood look_around(const struct walk *walk)
{
    const uint64_t *bits = walk->bits + walk->word;
    const size_t here = walk->other, pitch = walk->pitch;
    /* One neighbour in the row shares the site's slot. The other is in the next slot if x is odd
     * and in the one before if x is even, or else at the far end of the row. */
    const vector odd = load(walk->columns.odd + walk->phase);
    const vector beside = CHOOSE(odd, load_at(bits, here + 1), load_at(bits, here - 1));
    const vector wrapped =
        CHOOSE(odd, load_at(bits, here + 1 - pitch), load_at(bits, here - 1 + pitch));
    return (struct neighbourhood){
        .spins = load(walk->own + walk->word),
        .above = load_at(bits, here - pitch),
        .below = load_at(bits, here + pitch),
        .near = load(bits + here / 64),
        .far = CHOOSE(load(walk->columns.edge + walk->phase), wrapped, beside),
        .inside = load(walk->columns.inside + walk->phase) &
                  load_step(&walk->lattice->inside_from, walk->word) &
                  ~load_step(&walk->lattice->inside_until, walk->word),
    };
}

KERNEL_INLINE struct sum count_unlike(const struct neighbourhood *around)
{
    const vector spins = around->spins;
    return add_four(around->above ^ spins, around->below ^ spins, around->near ^ spins,
                    around->far ^ spins);
}

#endif
