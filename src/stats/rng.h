/* xoshiro256++, seeded by SplitMix64.
 * D. Blackman and S. Vigna, ACM Trans. Math. Softw. 47, 36 (2021). */
#ifndef STATS_RNG_H
#define STATS_RNG_H

#include <stdint.h>

struct rng {
    uint64_t state[4];
};

/* One step of the generator, for words and for vectors of words alike. */
#define XOSHIRO_ROTATE(word, bits) ((word) << (bits) | (word) >> (64 - (bits)))
#define XOSHIRO_NEXT(state, result)                                          \
    do {                                                                     \
        (result) = XOSHIRO_ROTATE((state)[0] + (state)[3], 23) + (state)[0]; \
        const __typeof__((state)[1]) shifted = (state)[1] << 17;             \
        (state)[2] ^= (state)[0];                                            \
        (state)[3] ^= (state)[1];                                            \
        (state)[1] ^= (state)[2];                                            \
        (state)[0] ^= (state)[3];                                            \
        (state)[2] ^= shifted;                                               \
        (state)[3] = XOSHIRO_ROTATE((state)[3], 45);                         \
    } while (0)

/* The key of an unrelated stream: one for each `label`. */
uint64_t rng_derive(uint64_t key, uint64_t label);

struct rng rng_seeded(uint64_t key);

static inline uint64_t rng_next(struct rng *rng)
{
    uint64_t bits;
    XOSHIRO_NEXT(rng->state, bits);
    return bits;
}

/* Uniform on [0, 1). */
static inline double rng_uniform(struct rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

/* Uniform on 0 .. bound - 1, to within bound / 2^64. */
static inline uint64_t rng_below(struct rng *rng, uint64_t bound)
{
    return (uint64_t)(__extension__(unsigned __int128) rng_next(rng) * bound >> 64);
}

#endif
