/* The kernels' vocabulary, for vectors of VECTOR_WORDS words. A vector holds one bit a site. */
#ifndef MODEL_ISING_KERNEL_VECTOR_H
#define MODEL_ISING_KERNEL_VECTOR_H

#include "base/memory.h"
#include "model/ising/kernel/kernel.h"

#include <string.h>

#define KERNEL_INLINE TARGET ALWAYS_INLINE
#define PARTLY_UNROLLED _Pragma("GCC unroll 4")
#define UNROLLED _Pragma("GCC unroll 8")

/* Bit by bit, for words and for vectors alike. */
#define CHOOSE(condition, if_set, if_clear) ((if_clear) ^ ((condition) & ((if_set) ^ (if_clear))))

typedef uint64_t vector __attribute__((vector_size(8 * VECTOR_WORDS)));
typedef uint32_t halves __attribute__((vector_size(8 * VECTOR_WORDS)));
typedef int32_t signed_halves __attribute__((vector_size(8 * VECTOR_WORDS)));

KERNEL_INLINE vector load(const uint64_t *words)
{
    vector bits;
    memcpy(&bits, words, sizeof bits);
    return bits;
}

KERNEL_INLINE void store(uint64_t *words, vector bits)
{
    memcpy(words, &bits, sizeof bits);
}

/* The bits from `bit` on. */
KERNEL_INLINE vector load_at(const uint64_t *words, size_t bit)
{
    return load(words + bit / 64) >> bit % 64 | load(words + bit / 64 + 1) << 1 << (63 - bit % 64);
}

KERNEL_INLINE bool any(vector bits)
{
    uint64_t all = 0;
    UNROLLED
    for (int word = 0; word < VECTOR_WORDS; word++)
        all |= bits[word];
    return all != 0;
}

/* Compilers turn this into one instruction where there is one. Where there is not, it is several
 * times faster than the library call that __builtin_popcountll becomes. */
KERNEL_INLINE int count_word(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

KERNEL_INLINE int64_t count_bits(vector bits)
{
    int64_t count = 0;
    UNROLLED
    for (int word = 0; word < VECTOR_WORDS; word++)
        count += count_word(bits[word]);
    return count;
}

/* A number from 0 to 4 for each site, in binary. */
struct sum {
    vector ones, twos, fours;
};

KERNEL_INLINE struct sum add_four(vector a, vector b, vector c, vector d)
{
    const vector first = a ^ b, second = c ^ d;
    return (struct sum){
        .ones = first ^ second,
        .twos = ((a & b) ^ (c & d)) | (first & second),
        .fours = a & b & (c & d),
    };
}

KERNEL_INLINE vector equals(struct sum sum, int number)
{
    if (number == 0)
        return ~(sum.ones | sum.twos | sum.fours);
    if (number == 4)
        return sum.fours;
    return (number & 1 ? sum.ones : ~sum.ones) & (number & 2 ? sum.twos : ~sum.twos);
}

KERNEL_INLINE int64_t total(struct sum sum, vector where)
{
    return count_bits(sum.ones & where) + 2 * count_bits(sum.twos & where) +
           4 * count_bits(sum.fours & where);
}

#endif
