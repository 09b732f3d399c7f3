/* Random numbers and elementary functions, an array at a time. Each element's result is the same,
 * bit for bit, on every instruction set and wherever in the array it lies. */
#ifndef MODEL_VECTOR_MATHS_H
#define MODEL_VECTOR_MATHS_H

#include <stddef.h>
#include <stdint.h>

enum { VECTOR_LANES = 4 };

/* One generator for each lane. */
struct vector_rng {
    uint64_t state[4][VECTOR_LANES];
};

struct vector_rng vector_rng_seeded(uint64_t key);

struct vector_maths {
    /* Uniform on (0, 1) and symmetric about 1/2. `count` is a multiple of VECTOR_LANES. */
    void (*uniforms)(struct vector_rng *rng, double *values, size_t count);
    /* In place, for positive normal numbers, to within 2^-35. `count` is again such a multiple. */
    void (*log)(double *values, size_t count);
    /* y = height * exp(-rate * |x|) to 46 bits, or 0 where the exponent is below -708. */
    void (*decay)(double *y, const double *x, size_t count, double height, double rate);
};

/* The fastest version for this processor. */
const struct vector_maths *vector_maths(void);

#endif
