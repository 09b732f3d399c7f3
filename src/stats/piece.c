/* The Haar transform as an analysis of variance by scale.
 * D. B. Percival, Biometrika 82, 619 (1995). */
#include "stats/piece.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Four lanes on every processor, so that sums are taken in the same order. */
enum { LANES = 4, SHORTEST = 4 * LANES };
typedef double lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));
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

/* The sums, in order, and the differences of the four pairs in two vectors. */
ALWAYS_INLINE void split_pairs(const lanes *bins, lanes *sums, lanes *differences)
{
    const lanes low = bins[0], high = bins[1];
    const lanes even = {low[0], high[0], low[2], high[2]}, odd = {low[1], high[1], low[3], high[3]};
    const lanes mixed = even + odd;
    *differences = even - odd;
    *sums = (lanes){mixed[0], mixed[2], mixed[1], mixed[3]};
}

ALWAYS_INLINE void transform(struct piece *piece, struct power *powers, lanes *a, lanes *b,
                             bool has_b)
{
    size_t pairs = ((size_t)1 << piece->level) / 2;
    double weight = 1;
    lanes fourths = {0};
    for (int level = 0; level < piece->level; level++, pairs /= 2) {
        lanes aa = {0}, ab = {0}, bb = {0}, aaaa = {0}, da, db;
        for (size_t i = 0; i * LANES < pairs; i++) {
            split_pairs(&a[2 * i], &a[i], &da);
            const lanes square = da * da;
            aa += square;
            aaaa += square * square;
            if (has_b) {
                split_pairs(&b[2 * i], &b[i], &db);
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
                           const double *source, const double *control)
{
    _Alignas(sizeof(lanes)) lanes a[BLOCK_LENGTH / LANES], b[BLOCK_LENGTH / LANES];
    const size_t length = (size_t)1 << piece->level;
    piece->frames.a = statistic == STATISTIC_BINDER ? normalise(source, length, true, a)
                                                    : normalise(source, length, false, a);
    piece->frames.b = (struct frame){.unit = 1};
    if (statistic == STATISTIC_MEAN) {
        transform(piece, powers, a, b, false);
        return;
    }
    if (statistic == STATISTIC_CONTROLLED)
        piece->frames.b = normalise(control, length, false, b);
    else
        for (size_t i = 0; i < GREATER(length, SHORTEST) / LANES; i++)
            b[i] = a[i] * a[i];
    transform(piece, powers, a, b, true);
}

TARGET_AVX2 static void measure_avx2(struct piece *piece, struct power *powers,
                                     enum statistic statistic, const double *source,
                                     const double *control)
{
    measure(piece, powers, statistic, source, control);
}

void piece_measure(struct piece *piece, struct power *powers, enum statistic statistic,
                   const double *source, const double *control, enum instruction_set set)
{
    if (set >= ISA_AVX2)
        measure_avx2(piece, powers, statistic, source, control);
    else
        measure(piece, powers, statistic, source, control);
}

/* A component in one frame is `factor` times that in another, plus `shift`. */
struct conversion {
    double factor, shift;
};

static struct conversion convert(struct frame from, struct frame to, bool squared)
{
    const double ratio = from.unit / to.unit, factor = squared ? ratio * ratio : ratio;
    return (struct conversion){factor, factor * from.origin - to.origin};
}

static struct frame widen(struct frame first, struct frame second, bool squared)
{
    struct frame frame = {.unit = GREATER(first.unit, second.unit)};
    frame.origin = convert(first, frame, squared).shift;
    return frame;
}

struct frames frames_widen(struct frames first, struct frames second, enum statistic statistic)
{
    return (struct frames){widen(first.a, second.a, statistic == STATISTIC_BINDER),
                           widen(first.b, second.b, false)};
}

void piece_reframe(struct piece *piece, const struct power *powers, enum statistic statistic,
                   struct frames frames, struct power *sums)
{
    const struct conversion a = convert(piece->frames.a, frames.a, statistic == STATISTIC_BINDER);
    const bool b_is_square = statistic == STATISTIC_VARIANCE || statistic == STATISTIC_BINDER;
    const struct conversion b = b_is_square
                                    ? (struct conversion){a.factor * a.factor, a.shift * a.shift}
                                    : convert(piece->frames.b, frames.b, false);
    const double b_from_a = b_is_square ? 2 * a.factor * a.shift : 0;
    for (int level = 0; level < piece->level; level++) {
        const struct power power = powers[level];
        sums[level].aa += a.factor * a.factor * power.aa;
        if (statistic == STATISTIC_MEAN)
            continue;
        const double with_a = b_from_a * power.aa + b.factor * power.ab;
        const double with_b = b_from_a * power.ab + b.factor * power.bb;
        sums[level].ab += a.factor * with_a;
        sums[level].bb += b_from_a * with_a + b.factor * with_b;
    }
    piece->b = b_from_a * piece->a + b.factor * piece->b + b.shift;
    piece->a = a.factor * piece->a + a.shift;
    piece->fourth *= (a.factor * a.factor) * (a.factor * a.factor);
    piece->frames = frames;
}

void piece_join(struct piece *left, struct piece right, struct power *powers,
                enum statistic statistic)
{
    const struct frames frames = frames_widen(left->frames, right.frames, statistic);
    const int level = left->level;
    struct power sums[MAX_LEVELS];
    memset(sums, 0, level * sizeof *sums);
    piece_reframe(left, powers, statistic, frames, sums);
    piece_reframe(&right, powers + level, statistic, frames, sums);
    memcpy(powers, sums, level * sizeof *sums);

    const double da = right.a - left->a, db = right.b - left->b, weight = piece_length(left) / 2;
    powers[level] = (struct power){weight * da * da, weight * da * db, weight * db * db};
    left->a += da / 2;
    left->b += db / 2;
    left->fourth += right.fourth + powers[level].aa * powers[level].aa;
    left->level++;
}
