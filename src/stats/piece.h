/* A stretch of 2^level samples, reduced to its mean and to the power of its Haar wavelets at each
 * scale. Binning needs no more, and differences of neighbours lose nothing to an offset. */
#ifndef STATS_PIECE_H
#define STATS_PIECE_H

#include "stats/analysis.h"

/* Every statistic is a function of the means of two components, a and b:
 *
 *     mean         a = x / unit - origin          b = 0
 *     variance     a = x / unit - origin          b = a^2
 *     Binder       a = (x / unit)^2 - origin      b = a^2
 *     controlled   a = x / unit - origin          b = control / its unit - its origin
 *
 * Units are powers of two near the samples' size, so that no power overflows or underflows. */
struct frame {
    double unit, origin;
};

struct frames {
    struct frame a, b;
};

/* A share of the sums of squares and products about the mean. */
struct power {
    double aa, ab, bb;
};

struct piece {
    uint64_t start;
    int level;
    struct frames frames;
    double a, b;   /* means */
    double fourth; /* the sum of the squared powers of a's single wavelets */
};

static inline double piece_length(const struct piece *piece)
{
    return (double)(UINT64_C(1) << piece->level);
}

/* A piece's `powers[k]` is what lies between neighbouring bins of 2^k samples, for each k
 * below its level. */

/* Frames with the origins of `first` and units large enough for both. */
struct frames frames_widen(struct frames first, struct frames second, enum statistic statistic);

/* Expresses the piece in other frames, and adds its powers in those frames to `sums`. */
void piece_reframe(struct piece *piece, const struct power *powers, enum statistic statistic,
                   struct frames frames, struct power *sums);

/* Joins two neighbours of one level into `left`. The right's powers follow the left's. */
void piece_join(struct piece *left, struct piece *right, struct power *powers,
                enum statistic statistic);

#endif
