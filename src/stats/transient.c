/* The marginal standard error rule (MSER): discard what makes the naive error of the rest least.
 * K. P. White, Simulation 69, 323 (1997). */
#include "stats/transient.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>

enum { FEWEST_KEPT = 8, FEWEST_TREND_BINS = 32, COARSE_BINS = 128 };

/* How many times a cut must shrink the error to be beyond chance, and to show that the transient
 * goes on into the second half. */
static const double CLEAR_GAIN = 1.25, LATE_GAIN = 3;
/* With fewer events than this, fluctuations are mere spikes and jumps. */
static const double SOME_EVENTS = 10;
/* A series that moves only now and then has stopped when the run is this many times as long. */
static const double STILLNESS = 16;
/* In the power of local fluctuations: that of a trend among independent bins, that of each of its
 * halves, and what each bin adds when the series merely wanders. */
static const double TREND_POWER = 36, HALF_TREND_POWER = 2, WANDERING_POWER = 5;

/* In the series' own units, and so without squares, which might overflow. */
struct moments {
    double length, mean, deviation;
    bool spiky; /* a few events make its deviation */
};

/* The bins of one size in each piece, and in all from that piece on. */
struct survey {
    size_t count;
    struct moments pieces[MAX_PIECES], rests[MAX_PIECES];
};

static struct moments moments_of(const struct piece *piece, const struct power *powers,
                                 int bin_level)
{
    double power = 0, all = 0;
    for (int level = 0; level < piece->level; level++) {
        all += powers[level].aa;
        power += level < bin_level ? 0 : powers[level].aa;
    }
    const struct frame frame = piece->frames.a;
    const double length = piece_length(piece);
    return (struct moments){length, frame.unit * (frame.origin + piece->a),
                            frame.unit * sqrt(power / length),
                            all * all < SOME_EVENTS * piece->fourth};
}

static struct moments combine(struct moments first, struct moments rest)
{
    const double length = first.length + rest.length, share = first.length / length;
    const double step = first.mean - rest.mean;
    const double unit = fabs(step) + first.deviation + rest.deviation + DBL_MIN;
    const double own = first.deviation / unit, other = rest.deviation / unit, apart = step / unit;
    const double variance =
        share * own * own + (1 - share) * (other * other + share * apart * apart);
    return (struct moments){length, rest.mean + share * step, unit * sqrt(variance), false};
}

static void take_survey(const struct record *record, int bin_level, struct survey *survey)
{
    survey->count = record->extent.pieces;
    const struct power *powers = record->powers + record->extent.powers;
    for (size_t i = survey->count; i-- > 0;) {
        powers -= record->pieces[i].level;
        const struct moments piece = moments_of(&record->pieces[i], powers, bin_level);
        survey->pieces[i] = piece;
        survey->rests[i] = i + 1 < survey->count ? combine(piece, survey->rests[i + 1]) : piece;
    }
}

static double error_after(const struct survey *survey, size_t cut)
{
    const double error = survey->rests[cut].deviation / sqrt(survey->rests[cut].length);
    return isnan(error) ? INFINITY : error;
}

static bool is_far(struct moments piece, struct moments rest)
{
    const double scale = 1 / GREATER(rest.deviation, DBL_MIN),
                 distance = fabs(piece.mean - rest.mean);
    if (piece.spiky && distance < piece.deviation / 2)
        return false;
    const double offset = scale * distance, spread = scale * piece.deviation;
    return !(offset * offset + spread * spread <= 2);
}

/* The rule alone would also cut off a rare event, and so bias the mean. A transient is far from
 * the rest for most of its length. */
static bool is_transient(const struct survey *survey, size_t from, size_t cut)
{
    double far = 0;
    for (size_t i = from; i < cut; i++)
        far += is_far(survey->pieces[i], survey->rests[cut]) ? survey->pieces[i].length : 0;
    return far >= (survey->rests[from].length - survey->rests[cut].length) / 2;
}

/* Whether the series is still after the cut only because it is nearly always still. */
static bool is_waiting(const struct survey *survey, size_t cut)
{
    const double length = survey->rests[0].length - survey->rests[cut].length;
    if (survey->rests[cut].deviation != 0 || STILLNESS * length <= survey->rests[0].length)
        return false;
    double still = 0;
    for (const struct moments *piece = survey->pieces; piece < survey->pieces + cut; piece++)
        still += piece->deviation == 0 && piece[0].mean == piece[1].mean ? piece->length : 0;
    return still > length / 4;
}

/* The best cut that keeps this share of the series, if it beats `cut` by this factor. */
static size_t improve(const struct survey *survey, size_t cut, double share, double gain)
{
    const double fewest = GREATER(share * survey->rests[0].length, FEWEST_KEPT);
    double least = error_after(survey, cut) / gain;
    for (size_t i = cut + 1; i < survey->count && survey->rests[i].length >= fewest; i++) {
        const double error = error_after(survey, i);
        /* A slight gain is no reason to take the fluctuations that follow a transient with it. */
        const size_t from = CLEAR_GAIN * error < least ? 0 : cut;
        if (error < least && is_transient(survey, from, i) && !is_waiting(survey, i)) {
            least = error;
            cut = i;
        }
    }
    return cut;
}

struct transient transient_find(const struct record *record)
{
    struct survey survey;
    take_survey(record, 0, &survey);
    if (survey.count == 0)
        return (struct transient){0};
    struct transient transient = {.pieces = improve(&survey, 0, 0.5, 1)};

    const size_t late = improve(&survey, transient.pieces, 1.0 / 16, LATE_GAIN);
    if (late > transient.pieces) {
        struct influence influence;
        influence_measure(record, late, &influence);
        transient.unfinished = influence.events >= SOME_EVENTS;
    }

    /* A slow transient can be smaller than the noise of single samples. */
    if (record->extent.samples / COARSE_BINS > 1) {
        take_survey(record, ilogb((double)record->extent.samples / COARSE_BINS), &survey);
        transient.pieces = improve(&survey, transient.pieces, 0.5, CLEAR_GAIN);
    }
    return transient;
}

/* The slope of the line through the stretches' means, scaled so that its square is its power. */
static double trend_of(const struct stretch *stretches, size_t count)
{
    double position = 0, moment = 0, inertia = 0;
    for (size_t i = 0; i < count; i++)
        position -= (double)stretches[i].length / 2;
    for (size_t i = 0; i < count; i++) {
        const double length = (double)stretches[i].length, centre = position + length / 2;
        moment += length * centre * stretches[i].mean;
        inertia += length * centre * centre;
        position += length;
    }
    return moment / sqrt(inertia);
}

/* The mean power of the differences between neighbouring bins. */
static double local_power(const struct influence *influence, int level)
{
    uint64_t pairs = 0;
    for (size_t i = 0; i < influence->stretch_count; i++)
        pairs += influence->stretches[i].length >> (level + 1);
    return influence->powers[level] / (double)pairs;
}

bool has_trend(const struct influence *influence)
{
    if (influence->length < FEWEST_TREND_BINS)
        return false;
    const struct stretch *stretches = influence->stretches;
    const size_t count = influence->stretch_count;
    const int level = ilogb((double)influence->length / FEWEST_TREND_BINS);
    const double bins = (double)(influence->length >> level), whole = trend_of(stretches, count);
    /* A straight line itself would have more than the second. */
    const double local = fmax(local_power(influence, level), whole * whole / (bins * bins * bins));
    const double correlation = fmax(local / local_power(influence, GREATER(level - 2, 0)), 1);
    if (!(whole * whole > local * fmin(TREND_POWER * correlation, WANDERING_POWER * bins)))
        return false;

    /* One jump is no trend: both halves must be going the same way. */
    size_t half = 1;
    while (half + 1 < count &&
           stretches[half].start - stretches[0].start + stretches[half].length / 2 <
               influence->length / 2)
        half++;
    const double way = copysign(1, whole), least = sqrt(HALF_TREND_POWER * local);
    return way * trend_of(stretches, half) > least &&
           way * trend_of(stretches + half, count - half) > least;
}
