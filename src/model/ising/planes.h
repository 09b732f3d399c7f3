/* How a lattice lies in memory. Each colour of the checkerboard is a plane: one string of bits,
 * row after row with no gaps, so that a vector is full however narrow the lattice. Site (x, y) has
 * colour (x + y) % 2, and slot y * pitch + x / 2 of that plane. */
#ifndef MODEL_ISING_PLANES_H
#define MODEL_ISING_PLANES_H

#include "base/cpu.h"
#include "model/ising/layout.h"

/* A chunk is as long as the widest vector. */
enum { CHUNK_WORDS = 8, CHUNK_SLOTS = 64 * CHUNK_WORDS, CHUNK_BYTES = 8 * CHUNK_WORDS };

enum { SITE_KINDS = 16 };

/* Of a word of a plain row. */
#define EVEN_COLUMNS UINT64_C(0x5555555555555555)

/* Masks over a plane's slots. They repeat, so one period and a chunk of each is kept. */
struct columns {
    uint64_t *odd;    /* x is odd */
    uint64_t *edge;   /* x is the first or the last */
    uint64_t *inside; /* a site, and not on the seam of an odd width */
};

/* A mask that is clear before a slot, and set from there on. */
struct step_mask {
    int word; /* the one that holds that slot */
    uint64_t around[2 * CHUNK_WORDS + 1];
};

/* Across the edge of an odd side, sites of one colour touch. Those sites are the seam. With an odd
 * width, every other row ends in a spare slot, which stays clear. */
struct lattice {
    struct size size;
    int pitch;        /* slots in a row */
    int words;        /* in a plane; whole chunks, if there is more than one */
    uint64_t *bits;   /* both planes, each between margins that serve as scratch space */
    size_t origin[2]; /* the bit at which each plane begins */
    size_t allocated_words;
    ptrdiff_t offsets[SITE_KINDS][4]; /* from a site's bit to those of its neighbours */

    int period; /* of the columns, in words */
    struct columns columns[2];
    struct step_mask inside_from, inside_until; /* the rows that are not on a seam */
    const struct kernel *kernel;
};

/* The lowest `count` bits, for a count from 1 to 64. */
ALWAYS_INLINE uint64_t low_bits(int count)
{
    return UINT64_MAX >> (64 - count);
}

ALWAYS_INLINE bool bit_at(const uint64_t *words, size_t bit)
{
    return words[bit / 64] >> bit % 64 & 1;
}

/* The 64 bits from `bit` on. */
ALWAYS_INLINE uint64_t bits_at(const uint64_t *words, size_t bit)
{
    return words[bit / 64] >> bit % 64 | words[bit / 64 + 1] << 1 << (63 - bit % 64);
}

/* Overwrites from 1 to 64 bits. */
ALWAYS_INLINE void put_bits(uint64_t *words, size_t bit, uint64_t bits, int count)
{
    const uint64_t changed = (bits_at(words, bit) ^ bits) & low_bits(count);
    words[bit / 64] ^= changed << bit % 64;
    words[bit / 64 + 1] ^= changed >> 1 >> (63 - bit % 64);
}

ALWAYS_INLINE size_t row_bit(const struct lattice *lattice, int colour, int y)
{
    /* Without a look-up, so that a loop over sites can be vectorised. */
    const int first = (int)lattice->origin[0], second = (int)lattice->origin[1];
    return (unsigned)(first + (-colour & (second - first)) + y * lattice->pitch);
}

ALWAYS_INLINE size_t site_bit(const struct lattice *lattice, int x, int y)
{
    return row_bit(lattice, (x + y) & 1, y) + (size_t)(x >> 1);
}

ALWAYS_INLINE int before(int place, int side)
{
    return (place ? place : side) - 1;
}

ALWAYS_INLINE int after(int place, int side)
{
    return place + 1 < side ? place + 1 : 0;
}

/* Even, odd, first or last. */
ALWAYS_INLINE int place_kind(int place, int side)
{
    const int first = place == 0, last = place == side - 1;
    return (place & 1) | last | (first | last) << 1;
}

/* Sites of one kind have their neighbours at the same offsets. */
ALWAYS_INLINE int site_kind(struct size size, int x, int y)
{
    return 4 * place_kind(y, size.height) + place_kind(x, size.width);
}

struct site_address {
    size_t bit;
    int kind, colour;
};

ALWAYS_INLINE struct site_address site_at(const struct lattice *lattice, int x, int y)
{
    return (struct site_address){site_bit(lattice, x, y), site_kind(lattice->size, x, y),
                                 (x + y) & 1};
}

ALWAYS_INLINE int up_neighbours(const struct lattice *lattice, struct site_address site)
{
    const ptrdiff_t *offsets = lattice->offsets[site.kind];
    return bit_at(lattice->bits, site.bit + offsets[0]) +
           bit_at(lattice->bits, site.bit + offsets[1]) +
           bit_at(lattice->bits, site.bit + offsets[2]) +
           bit_at(lattice->bits, site.bit + offsets[3]);
}

/* Inverts the site, and keeps the tally up to date. */
ALWAYS_INLINE void flip_site(struct lattice *lattice, struct site_address site, int neighbours_up,
                             struct tally *tally)
{
    const int64_t rise = 1 - 2 * bit_at(lattice->bits, site.bit);
    lattice->bits[site.bit / 64] ^= UINT64_C(1) << site.bit % 64;
    tally->unlike += rise * (4 - 2 * neighbours_up);
    tally->up += rise;
    tally->staggered_up += rise * (1 - 2 * site.colour);
}

/* The seam's sites of one colour in one row are x = first, first + stride, ... below the width. */
struct seam {
    int first, stride;
};

ALWAYS_INLINE bool has_seam(const struct lattice *lattice)
{
    return (lattice->size.width | lattice->size.height) & 1;
}

ALWAYS_INLINE struct seam seam_in_row(const struct lattice *lattice, int colour, int y)
{
    const struct size size = lattice->size;
    const int first = (colour + y) & 1;
    if (size.height % 2 && (y == 0 || y == size.height - 1))
        return (struct seam){first, 2};
    return (struct seam){size.width % 2 && first == 0 ? 0 : size.width, size.width - 1};
}

#endif
