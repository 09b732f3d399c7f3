/* The marginal standard error rule (MSER): discard what makes the naive error of the rest least.
 * K. P. White, Simulation 69, 323 (1997). */
#include "stats/transient.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>

enum { FEWEST_KEPT = 8, FEWEST_TREND_BINS = 32 };

/* A later cut that would shrink the error this many times shows that the transient is not over. */
static const double DECISIVE_GAIN = 3;
/* A trend has this many times the power of a local fluctuation, for each bin. */
static const double TREND_POWER = 5;

/* In the series' own units, and so without squares, which might overflow. */
struct moments {
    double length, mean, deviation;
};

static struct moments moments_of(const struct piece *piece, const struct power *powers)
{
    double power = 0;
    for (int level = 0; level < piece->level; level++)
        power += powers[level].aa;
    const struct frame frame = piece->frames.a;
    const double length = piece_length(piece);
    return (struct moments){length, frame.unit * (frame.origin + piece->a),
                            frame.unit * sqrt(power / length)};
}

static struct moments combine(struct moments first, struct moments rest)
{
    const double length = first.length + rest.length, share = first.length / length;
    const double step = first.mean - rest.mean;
    const double unit = fabs(step) + first.deviation + rest.deviation + DBL_MIN;
    const double own = first.deviation / unit, other = rest.deviation / unit, apart = step / unit;
    const double variance =
        share * own * own + (1 - share) * (other * other + share * apart * apart);
    return (struct moments){length, rest.mean + share * step, unit * sqrt(variance)};
}

static double naive_error(struct moments moments)
{
    return moments.deviation / sqrt(moments.length);
}

/* The rule alone would also cut off a rare event, and so bias the mean. A transient is far from
 * the rest for most of its length. */
static bool is_transient(const struct moments *pieces, size_t count, struct moments rest)
{
    const double scale = 1 / GREATER(rest.deviation, DBL_MIN);
    double balance = 0;
    for (size_t i = 0; i < count; i++) {
        const double offset = scale * (pieces[i].mean - rest.mean);
        const double spread = scale * pieces[i].deviation;
        balance += offset * offset + spread * spread <= 2 ? -pieces[i].length : pieces[i].length;
    }
    return balance >= 0;
}

struct transient transient_find(const struct record *record)
{
    struct transient transient = {0};
    const size_t count = record->extent.pieces;
    if (count == 0)
        return transient;
    struct moments pieces[MAX_PIECES], rests[MAX_PIECES];
    const struct power *powers = record->powers + record->extent.powers;
    for (size_t i = count; i-- > 0;) {
        powers -= record->pieces[i].level;
        pieces[i] = moments_of(&record->pieces[i], powers);
        rests[i] = i + 1 < count ? combine(pieces[i], rests[i + 1]) : pieces[i];
    }

    const double length = (double)record->extent.samples;
    double least = INFINITY;
    for (size_t i = 0; i < count && rests[i].length >= GREATER(length / 16, FEWEST_KEPT); i++) {
        const bool allowed = rests[i].length >= length / 2;
        const double error = naive_error(rests[i]) * (allowed ? 1 : DECISIVE_GAIN);
        if (!(error < least) || !is_transient(pieces, i, rests[i]))
            continue;
        if (allowed) {
            least = error;
            transient.pieces = i;
        } else {
            transient.unfinished = true;
        }
    }
    return transient;
}

/* The power of the straight line through the stretches' means. */
static double trend_power(const struct influence *influence)
{
    double moment = 0, inertia = 0, position = -(double)influence->length / 2;
    for (size_t i = 0; i < influence->stretch_count; i++) {
        const double length = (double)influence->stretches[i].length;
        const double centre = position + length / 2;
        moment += length * centre * influence->stretches[i].mean;
        inertia += length * centre * centre;
        position += length;
    }
    return moment * moment / inertia;
}

bool has_trend(const struct influence *influence)
{
    if (influence->length < FEWEST_TREND_BINS)
        return false;
    const int level = ilogb((double)influence->length / FEWEST_TREND_BINS);
    uint64_t pairs = 0;
    for (size_t i = 0; i < influence->stretch_count; i++)
        pairs += influence->stretches[i].length >> (level + 1);
    const double local = influence->powers[level] / (double)pairs;
    return trend_power(influence) > TREND_POWER * (double)(influence->length >> level) * local;
}
