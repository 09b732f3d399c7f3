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

KERNEL_INLINE void copy_row(const struct lattice *lattice, size_t to, size_t from)
{
    for (int done = 0; done < lattice->pitch; done += 64)
        put_bits(lattice->bits, to + done, bits_at(lattice->bits, from + done),
                 LESSER(lattice->pitch - done, 64));
}

KERNEL_INLINE struct walk walk_from(const struct lattice *lattice, int colour, int word)
{
    /* The other plane's last and first rows go in its margins, so that rows wrap by themselves. */
    const int height = lattice->size.height;
    copy_row(lattice, row_bit(lattice, !colour, -1), row_bit(lattice, !colour, height - 1));
    copy_row(lattice, row_bit(lattice, !colour, height), row_bit(lattice, !colour, 0));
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
