/* The Haar transform as an analysis of variance by scale.
 * D. B. Percival, Biometrika 82, 619 (1995). */
#include "stats/haar.h"

#include "base/memory.h"

#include <float.h>

/* Four lanes on every processor, so that sums are taken in the same order. */
enum { LANES = 4, SHORTEST = 4 * LANES };
typedef double lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));
typedef double half __attribute__((vector_size(sizeof(lanes) / 2), may_alias));
typedef uint64_t lane_bits __attribute__((vector_size(sizeof(lanes))));

#define LANE_SUM(vector) (((vector)[0] + (vector)[2]) + ((vector)[1] + (vector)[3]))
#define LANE_ABS(vector) ((lanes)((lane_bits)(vector) & (UINT64_MAX >> 1)))

ALWAYS_INLINE double unit_for(const lanes *samples, size_t vectors)
{
    lanes first = {0}, second = {0};
    for (size_t i = 0; i < vectors; i += 4) {
        first += LANE_ABS(samples[i]) + LANE_ABS(samples[i + 1]);
        second += LANE_ABS(samples[i + 2]) + LANE_ABS(samples[i + 3]);
    }
    first += second;
    const double total = LANE_SUM(first);
    union {
        double number;
        uint64_t bits;
    } unit = {CLAMP(total, DBL_MIN, 1 / DBL_MIN)};
    unit.bits &= UINT64_MAX << (DBL_MANT_DIG - 1);
    return unit.number;
}

/* The first sample is the origin, so a short piece that is padded with it ends in zeros. */
ALWAYS_INLINE struct frame normalise(const double *samples, size_t length, bool squared,
                                     lanes *component)
{
    double padded[SHORTEST];
    if (length < SHORTEST) {
        for (size_t i = 0; i < SHORTEST; i++)
            padded[i] = samples[i < length ? i : 0];
        samples = padded;
    }
    const lanes *input = (const lanes *)samples;
    const size_t vectors = GREATER(length, SHORTEST) / LANES;
    const double unit = unit_for(input, vectors), scale = 1 / unit;
    const double first = samples[0] * scale, origin = squared ? first * first : first;
#pragma GCC unroll 4
    for (size_t i = 0; i < vectors; i++) {
        lanes scaled = input[i] * scale;
        if (squared)
            scaled *= scaled;
        component[i] = scaled - origin;
    }
    return (struct frame){unit, origin};
}

/* The sums, in order, and the differences of four pairs. Where registers hold only half a
 * vector, GCC would shuffle whole ones through memory. */
ALWAYS_INLINE void split_pairs(const lanes *bins, lanes *sums, lanes *differences, bool wide)
{
    if (wide) {
        const lanes low = bins[0], high = bins[1];
        const lanes even = {low[0], high[0], low[2], high[2]};
        const lanes odd = {low[1], high[1], low[3], high[3]}, mixed = even + odd;
        *differences = even - odd;
        *sums = (lanes){mixed[0], mixed[2], mixed[1], mixed[3]};
        return;
    }
    const half *halves = (const half *)bins;
    half mixed[2];
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        const half low = halves[i], high = halves[i + 2];
        const half even = {low[0], high[0]}, odd = {low[1], high[1]};
        mixed[i] = even + odd;
        ((half *)differences)[i] = even - odd;
    }
    ((half *)sums)[0] = (half){mixed[0][0], mixed[1][0]};
    ((half *)sums)[1] = (half){mixed[0][1], mixed[1][1]};
}

ALWAYS_INLINE void transform(struct piece *piece, struct power *powers, lanes *a, lanes *b,
                             bool has_b, bool wide)
{
    size_t pairs = ((size_t)1 << piece->level) / 2;
    double weight = 1;
    lanes fourths = {0};
    for (int level = 0; level < piece->level; level++, pairs /= 2) {
        lanes aa = {0}, ab = {0}, bb = {0}, aaaa = {0}, da, db;
#pragma GCC unroll 2
        for (size_t i = 0; i * LANES < pairs; i++) {
            split_pairs(&a[2 * i], &a[i], &da, wide);
            const lanes square = da * da;
            aa += square;
            aaaa += square * square;
            if (has_b) {
                split_pairs(&b[2 * i], &b[i], &db, wide);
                ab += da * db;
                bb += db * db;
            }
        }
        if (pairs == LANES)
            a[1] = b[1] = (lanes){0};
        weight /= 2;
        fourths += aaaa * (weight * weight);
        powers[level] = (struct power){.aa = weight * LANE_SUM(aa)};
        if (has_b) {
            powers[level].ab = weight * LANE_SUM(ab);
            powers[level].bb = weight * LANE_SUM(bb);
        }
    }
    piece->a = weight * a[0][0];
    piece->b = has_b ? weight * b[0][0] : 0;
    piece->fourth = LANE_SUM(fourths);
}

ALWAYS_INLINE void measure(struct piece *piece, struct power *powers, enum statistic statistic,
                           const double *source, const double *control, bool wide)
{
    _Alignas(sizeof(lanes)) lanes a[BLOCK_LENGTH / LANES], b[BLOCK_LENGTH / LANES];
    a[0] = b[0] = (lanes){0}; /* the analyser cannot tell that they are always filled */
    const size_t length = (size_t)1 << piece->level;
    piece->frames.a = statistic == STATISTIC_BINDER ? normalise(source, length, true, a)
                                                    : normalise(source, length, false, a);
    piece->frames.b = (struct frame){.unit = 1};
    if (statistic == STATISTIC_MEAN) {
        transform(piece, powers, a, b, false, wide);
        return;
    }
    if (statistic == STATISTIC_CONTROLLED)
        piece->frames.b = normalise(control, length, false, b);
    else
#pragma GCC unroll 4
        for (size_t i = 0; i < GREATER(length, SHORTEST) / LANES; i++)
            b[i] = a[i] * a[i];
    transform(piece, powers, a, b, true, wide);
}

TARGET_AVX2 static void measure_avx2(struct piece *piece, struct power *powers,
                                     enum statistic statistic, const double *source,
                                     const double *control)
{
    measure(piece, powers, statistic, source, control, true);
}

void haar_measure(struct piece *piece, struct power *powers, enum statistic statistic,
                  const double *source, const double *control, enum instruction_set set)
{
    if (set >= ISA_AVX2)
        measure_avx2(piece, powers, statistic, source, control);
    else
        measure(piece, powers, statistic, source, control, false);
}
