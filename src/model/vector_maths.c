/* Range reduction and series as in W. J. Cody and W. Waite, Software Manual for the Elementary
 * Functions (1980). Vectors go by address, because their calling convention varies with the
 * instruction set. */
#include "model/vector_maths.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "stats/rng.h"

#include <math.h>
#include <string.h>

typedef double reals __attribute__((vector_size(VECTOR_LANES * sizeof(double))));
typedef uint64_t words __attribute__((vector_size(VECTOR_LANES * sizeof(uint64_t))));

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

static const uint64_t BITS_OF_ONE = 0x3ff0000000000000, BITS_OF_ROOT_HALF = 0x3fe6a09e667f3bcd,
                      BITS_OF_2_TO_52 = 0x4330000000000000, MANTISSA = 0x000fffffffffffff;

struct vector_rng vector_rng_seeded(uint64_t key)
{
    struct vector_rng lanes;
    for (size_t lane = 0; lane < VECTOR_LANES; lane++) {
        const struct rng rng = rng_seeded(rng_derive(key, lane));
        for (size_t word = 0; word < COUNT_OF(rng.state); word++)
            lanes.state[word][lane] = rng.state[word];
    }
    return lanes;
}

ALWAYS_INLINE void fill_uniforms(struct vector_rng *rng, double *values, size_t count)
{
    words state[COUNT_OF(rng->state)];
    memcpy(state, rng->state, sizeof state);
    for (size_t i = 0; i < count; i += VECTOR_LANES) {
        words bits;
        XOSHIRO_NEXT(state, bits);
        const reals uniform = (reals)(bits >> (64 - MANTISSA_BITS) | BITS_OF_ONE) - (1 - 0x1p-53);
        memcpy(values + i, &uniform, sizeof uniform);
    }
    memcpy(rng->state, state, sizeof state);
}

/* Replaces x by a polynomial in it, of up to 16 terms. Estrin's scheme, which sums the terms in
 * pairs and those in pairs again, has a far shorter latency than Horner's. */
ALWAYS_INLINE void polynomial(reals *x, const double *coefficients, int even_count)
{
    reals terms[8], power = *x;
    const int count = even_count / 2;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        terms[i] = coefficients[2 * i] + coefficients[2 * i + 1] * power;
#pragma GCC unroll 3
    for (int gap = 1; gap < 8; gap *= 2) {
        power *= power;
#pragma GCC unroll 4
        for (int i = 0; i + gap < count; i += 2 * gap)
            terms[i] += terms[i + gap] * power;
    }
    *x = terms[0];
}

/* With x = 2^k m and s = (m - 1) / (m + 1), log x = k log 2 + 2 atanh s. */
ALWAYS_INLINE void log_lanes(reals *x)
{
    static const double series[] = {2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11};
    const words bits = (words)*x + (BITS_OF_ONE - BITS_OF_ROOT_HALF);
    const reals k = (reals)(bits >> MANTISSA_BITS | BITS_OF_2_TO_52) - (0x1p52 + EXPONENT_BIAS);
    const reals m = (reals)((bits & MANTISSA) + BITS_OF_ROOT_HALF);
    const reals s = (m - 1) / (m + 1);
    reals sum = s * s;
    polynomial(&sum, series, COUNT_OF(series));
    *x = k * M_LN2 + s * sum;
}

/* With x = k log 2 + r, exp x = 2^k exp r. */
ALWAYS_INLINE void exp_lanes(reals *x)
{
    static const double series[] = {
        1,         1,          1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,
        1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800};
    const double rounder = 0x1.8p52, ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;
    const reals rounded = *x * M_LOG2E + rounder, k = rounded - rounder;
    reals sum = *x - k * ln2_high - k * ln2_low;
    polynomial(&sum, series, COUNT_OF(series));
    const words in_range = ((words)(*x + 708) >> 63) - 1;
    *x = (reals)(((words)sum + ((words)rounded << MANTISSA_BITS)) & in_range);
}

ALWAYS_INLINE void take_logs(double *values, size_t count)
{
    for (size_t i = 0; i < count; i += VECTOR_LANES) {
        reals lanes;
        memcpy(&lanes, values + i, sizeof lanes);
        log_lanes(&lanes);
        memcpy(values + i, &lanes, sizeof lanes);
    }
}

ALWAYS_INLINE void decay_lanes(double *y, const double *x, size_t count, double height, double rate)
{
    reals lanes = {0};
    memcpy(&lanes, x, count * sizeof *x);
    lanes = -rate * (reals)((words)lanes & INT64_MAX);
    exp_lanes(&lanes);
    lanes *= height;
    memcpy(y, &lanes, count * sizeof *y);
}

ALWAYS_INLINE void fill_decay(double *y, const double *x, size_t count, double height, double rate)
{
    size_t i = 0;
    for (; i + VECTOR_LANES <= count; i += VECTOR_LANES)
        decay_lanes(y + i, x + i, VECTOR_LANES, height, rate);
    if (i < count)
        decay_lanes(y + i, x + i, count - i, height, rate);
}

#define FOR_baseline
#define FOR_avx2 TARGET_AVX2
#define DEFINE_VERSION(name)                                                                     \
    static FOR_##name void name##_uniforms(struct vector_rng *rng, double *values, size_t count) \
    {                                                                                            \
        fill_uniforms(rng, values, count);                                                       \
    }                                                                                            \
    static FOR_##name void name##_log(double *values, size_t count)                              \
    {                                                                                            \
        take_logs(values, count);                                                                \
    }                                                                                            \
    static FOR_##name void name##_decay(double *y, const double *x, size_t count, double height, \
                                        double rate)                                             \
    {                                                                                            \
        fill_decay(y, x, count, height, rate);                                                   \
    }                                                                                            \
    static const struct vector_maths name = {name##_uniforms, name##_log, name##_decay}

DEFINE_VERSION(baseline);
DEFINE_VERSION(avx2);

const struct vector_maths *vector_maths(void)
{
    return cpu_instruction_set() >= ISA_AVX2 ? &avx2 : &baseline;
}
