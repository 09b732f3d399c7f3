/* Deleting one bin moves a statistic by the bin's mean influence, so the binning curve of the
 * influence is the jackknife's curve, in the form that needs no stored bins.
 * B. Efron, The Jackknife, the Bootstrap and Other Resampling Plans (SIAM, 1982), chapter 6. */
#include "stats/influence.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { FEWEST_FOR_PAIRS = 32 };

/* Kept pieces in the same frames. */
struct pool {
    struct frames frames;
    double length, a, b;
    struct power powers[MAX_LEVELS];
    size_t count;
    struct piece pieces[MAX_PIECES];
};

struct gradient {
    double a, b;
};

static void gather(const struct record *record, size_t first, struct pool *pool)
{
    const enum statistic statistic = record->quantity.statistic;
    const size_t end = record->extent.pieces;
    pool->frames = record->pieces[end - 1].frames;
    for (size_t i = first; i < end; i++)
        pool->frames = frames_widen(pool->frames, record->pieces[i].frames, statistic);

    memset(pool->powers, 0, sizeof pool->powers);
    pool->count = end - first;
    pool->length = pool->a = pool->b = 0;
    const struct power *powers = record->powers + record->extent.powers;
    for (size_t i = pool->count; i-- > 0;) {
        struct piece *piece = &pool->pieces[i];
        *piece = record->pieces[first + i];
        powers -= piece->level;
        piece_reframe(piece, powers, statistic, pool->frames, pool->powers);
        pool->length += piece_length(piece);
        pool->a += piece_length(piece) * piece->a;
        pool->b += piece_length(piece) * piece->b;
    }
    pool->a /= pool->length;
    pool->b /= pool->length;
}

/* Between bins of 2^level samples, leaving out shorter pieces. */
static struct power power_from(const struct pool *pool, int level)
{
    struct power sum = {0};
    for (int k = level; k < MAX_LEVELS; k++) {
        sum.aa += pool->powers[k].aa;
        sum.ab += pool->powers[k].ab;
        sum.bb += pool->powers[k].bb;
    }
    double length = 0, a = 0, b = 0;
    for (const struct piece *piece = pool->pieces; piece < pool->pieces + pool->count; piece++) {
        if (piece->level < level)
            continue;
        const double da = piece->a - a, db = piece->b - b;
        const double share = piece_length(piece) / (length + piece_length(piece));
        sum.aa += length * share * da * da;
        sum.ab += length * share * da * db;
        sum.bb += length * share * db * db;
        a += share * da;
        b += share * db;
        length += piece_length(piece);
    }
    return sum;
}

static double count_events(const struct pool *pool, double power)
{
    double fourth = 0;
    for (const struct piece *piece = pool->pieces; piece < pool->pieces + pool->count; piece++) {
        const double between = piece_length(piece) * (piece->a - pool->a) * (piece->a - pool->a);
        fourth += piece->fourth + between * between;
    }
    return fourth > 0 ? power * power / fourth : 0;
}

/* Samples may come in antithetic pairs, and then it is the pairs' means that are to be fitted,
 * unless pairing alone cancels the control. */
static double best_coefficient(const struct pool *pool)
{
    const struct power singles = power_from(pool, 0), pairs = power_from(pool, 1);
    if (pool->length >= FEWEST_FOR_PAIRS && pairs.bb > DBL_EPSILON * singles.bb)
        return pairs.ab / pairs.bb;
    return pool->length > 2 && singles.bb > 0 ? singles.ab / singles.bb : 0;
}

/* Sets the value and the units. */
static struct gradient linearise(const struct quantity *quantity, const struct pool *pool,
                                 double variance, struct influence *influence)
{
    const double mean = pool->frames.a.origin + pool->a;
    influence->factor = 1;
    influence->exponent = ilogb(pool->frames.a.unit);
    switch (quantity->statistic) {
    case STATISTIC_VARIANCE: {
        int exponent = 0;
        influence->factor = isfinite(quantity->scale) ? frexp(quantity->scale, &exponent) : NAN;
        influence->exponent = 2 * influence->exponent + exponent;
        influence->value = influence_in_units(influence, variance);
        if (influence->value == 0 && variance * influence->factor != 0)
            influence->value = NAN;
        return (struct gradient){-2 * pool->a, 1};
    }
    case STATISTIC_BINDER: {
        const double weight = 1 / (3 * mean * mean);
        influence->exponent = 0;
        influence->value = 2.0 / 3 - weight * variance;
        return (struct gradient){2 * weight * (pool->a + variance / mean), -weight};
    }
    case STATISTIC_CONTROLLED: {
        const double coefficient = best_coefficient(pool);
        influence->value =
            influence_in_units(influence, mean - coefficient * (pool->frames.b.origin + pool->b));
        return (struct gradient){1, -coefficient};
    }
    default:
        influence->value = influence_in_units(influence, mean);
        return (struct gradient){1, 0};
    }
}

void influence_measure(const struct record *record, size_t first, struct influence *influence)
{
    struct pool pool;
    gather(record, first, &pool);
    const double power = power_from(&pool, 0).aa;
    influence->length = record->extent.samples - record->pieces[first].start;
    influence->constant = power == 0;
    influence->events = count_events(&pool, power);

    const struct gradient g = linearise(&record->quantity, &pool, power / pool.length, influence);
    for (int level = 0; level < MAX_LEVELS; level++) {
        const struct power *part = &pool.powers[level];
        const double squares = g.a * g.a * part->aa + g.b * g.b * part->bb;
        /* What cancels to within rounding is unknown, not zero. */
        influence->powers[level] =
            GREATER(squares + 2 * g.a * g.b * part->ab, DBL_EPSILON * squares);
    }
    influence->stretch_count = pool.count;
    for (size_t i = 0; i < pool.count; i++) {
        const struct piece *piece = &pool.pieces[i];
        influence->stretches[i] =
            (struct stretch){piece->start, UINT64_C(1) << piece->level,
                             g.a * (piece->a - pool.a) + g.b * (piece->b - pool.b)};
    }
}

double influence_in_units(const struct influence *influence, double amount)
{
    const double converted = ldexp(amount * influence->factor, influence->exponent);
    return isfinite(converted) ? converted : NAN;
}

/* Joins the stretches of this length in pairs, and drops those at the ends that have no partner. */
static size_t pair_up(struct stretch *stretches, size_t count, uint64_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const struct stretch left = stretches[i];
        if (left.length > length)
            stretches[kept++] = left;
        else if (!(left.start & length) && i + 1 < count)
            stretches[kept++] =
                (struct stretch){left.start, 2 * length, (left.mean + stretches[++i].mean) / 2};
    }
    return kept;
}

size_t influence_levels(const struct influence *influence, struct level *levels)
{
    double within[MAX_LEVELS + 1] = {0};
    for (int level = MAX_LEVELS; level-- > 0;)
        within[level] = within[level + 1] + influence->powers[level];
    struct stretch stretches[MAX_PIECES];
    size_t count = influence->stretch_count;
    memcpy(stretches, influence->stretches, count * sizeof *stretches);

    for (size_t level = 0;; level++) {
        uint64_t length = 0;
        double sum = 0, squares = within[level];
        for (size_t i = 0; i < count; i++) {
            length += stretches[i].length;
            sum += (double)stretches[i].length * stretches[i].mean;
        }
        const uint64_t size = UINT64_C(1) << level, bins = length >> level;
        if (bins < 2)
            return level;
        const double mean = sum / (double)length;
        for (size_t i = 0; i < count; i++) {
            const double deviation = stretches[i].mean - mean;
            squares += (double)stretches[i].length * deviation * deviation;
        }
        levels[level] = (struct level){bins, mean, .variance = squares / (double)(length - size)};
        count = pair_up(stretches, count, size);
    }
}
