#include "stats/analysis.h"

#include "base/memory.h"
#include "stats/plateau.h"
#include "stats/transient.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Fewer samples say nothing, not even that the series is frozen. */
enum { HANDFUL = 16 };
/* An isolated spike counts as three events, and three normal samples as one. */
static const double FEWEST_EVENTS = 40;
/* The run that a variance needs, in autocorrelation times of its series. */
static const double RUN_FOR_VARIANCE = 200;

struct track {
    struct record record;
    double *waiting; /* if it is measured, the samples that do not yet fill a block */
};

struct analysis {
    uint64_t discard, skipped;
    size_t waiting;
    bool reviewed;     /* the records hold the waiting samples, and the next two are up to date */
    size_t first_kept; /* a piece */
    bool drifting;
    size_t count;
    struct track tracks[];
};

struct analysis *analysis_create(const struct quantity *quantities, size_t count, uint64_t discard)
{
    struct analysis *analysis = allocate(1, sizeof *analysis + count * sizeof(struct track));
    analysis->discard = discard;
    analysis->count = count;
    const enum instruction_set set = cpu_instruction_set();
    for (size_t i = 0; i < count; i++) {
        struct track *track = &analysis->tracks[i];
        track->record = (struct record){.quantity = quantities[i], .instruction_set = set};
        struct quantity *quantity = &track->record.quantity;
        if (quantity->statistic == STATISTIC_MEAN) {
            quantity->source = i;
            track->waiting = allocate(BLOCK_LENGTH, sizeof(double));
        }
        if (quantity->statistic != STATISTIC_CONTROLLED)
            quantity->control = quantity->source;
    }
    return analysis;
}

void analysis_destroy(struct analysis *analysis)
{
    for (size_t i = 0; analysis && i < analysis->count; i++) {
        record_free(&analysis->tracks[i].record);
        free(analysis->tracks[i].waiting);
    }
    free(analysis);
}

static void record_block(struct analysis *analysis, const double *const series[], size_t offset)
{
    for (size_t i = 0; i < analysis->count; i++) {
        struct record *record = &analysis->tracks[i].record;
        record_add(record, series[record->quantity.source] + offset,
                   series[record->quantity.control] + offset, BLOCK_LENGTH);
    }
}

static void record_waiting(struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->count; i++) {
        struct record *record = &analysis->tracks[i].record;
        record_add(record, analysis->tracks[record->quantity.source].waiting,
                   analysis->tracks[record->quantity.control].waiting, analysis->waiting);
    }
}

static void make_wait(struct analysis *analysis, const double *const series[], size_t offset,
                      size_t length)
{
    for (size_t i = 0; i < analysis->count; i++)
        if (analysis->tracks[i].waiting)
            memcpy(analysis->tracks[i].waiting + analysis->waiting, series[i] + offset,
                   length * sizeof(double));
    analysis->waiting += length;
    if (analysis->waiting == BLOCK_LENGTH) {
        record_waiting(analysis);
        analysis->waiting = 0;
    }
}

void analysis_add(struct analysis *analysis, const double *const series[], size_t length)
{
    size_t done = 0;
    if (analysis->discard != DISCARD_AUTO)
        done = (size_t)LESSER(length, analysis->discard - analysis->skipped);
    analysis->skipped += done;
    while (done < length) {
        const size_t taken = LESSER(length - done, BLOCK_LENGTH - analysis->waiting);
        if (taken == BLOCK_LENGTH)
            record_block(analysis, series, done);
        else
            make_wait(analysis, series, done, taken);
        done += taken;
        analysis->reviewed = false;
    }
}

static bool leads(const struct record *record)
{
    return record->quantity.statistic == STATISTIC_MEAN && !record->quantity.follower &&
           record->extent.samples > 0;
}

/* Decides what holds for the whole chain. */
static void review(struct analysis *analysis)
{
    record_waiting(analysis);
    analysis->first_kept = 0;
    analysis->drifting = false;
    for (size_t i = 0; i < analysis->count && analysis->discard == DISCARD_AUTO; i++) {
        if (!leads(&analysis->tracks[i].record))
            continue;
        const struct transient transient = transient_find(&analysis->tracks[i].record);
        analysis->first_kept = GREATER(analysis->first_kept, transient.pieces);
        analysis->drifting |= transient.unfinished;
    }
    for (size_t i = 0; i < analysis->count && !analysis->drifting; i++) {
        if (!leads(&analysis->tracks[i].record))
            continue;
        struct influence influence;
        influence_measure(&analysis->tracks[i].record, analysis->first_kept, &influence);
        analysis->drifting = has_trend(&influence);
    }
    analysis->reviewed = true;
}

static void finish_levels(const struct influence *influence, struct estimate *estimate)
{
    for (size_t k = 0; k < estimate->level_count; k++) {
        struct level *level = &estimate->levels[k];
        const double deviation = fabs(influence_in_units(influence, sqrt(level->variance)));
        level->mean = influence->value + influence_in_units(influence, level->mean);
        level->variance = deviation * deviation;
        if (deviation != 0 && !isnormal(level->variance))
            level->variance = NAN;
        level->error = deviation / sqrt((double)level->bins);
        level->error_of_error = level->error / sqrt(2 * (double)(level->bins - 1));
    }
    estimate->naive_error = estimate->levels[0].error;
}

/* Sets all but the verdict, and returns how many samples a trustworthy error takes. */
static double find_error(const struct influence *influence, struct estimate *estimate)
{
    estimate->level_count = influence_levels(influence, estimate->levels);
    if (estimate->level_count == 0)
        return NAN;
    if (!(estimate->levels[0].variance > 0)) {
        finish_levels(influence, estimate);
        estimate->error = estimate->naive_error;
        return NAN;
    }
    const struct plateau plateau = plateau_find(estimate->levels, estimate->level_count);
    finish_levels(influence, estimate);
    const double length = (double)influence->length;
    estimate->plateau = plateau.level;
    estimate->tau = plateau.tau;
    /* Where a few events make the correlation, it is as uncertain as their number. */
    const double correlated = plateau.tau * (1 - fmin(plateau.tau, 1 / plateau.tau));
    estimate->tau_error = hypot(plateau.tau_error, correlated / sqrt(influence->events));
    /* However well the samples cancel, one more would move the mean. */
    estimate->error = estimate->naive_error * sqrt(fmax(plateau.tau, 1 / length));
    return fmax(plateau.length_wanted, length * FEWEST_EVENTS / influence->events);
}

static enum verdict judge(const struct analysis *analysis, const struct influence *influence,
                          const struct estimate *estimate)
{
    if (influence->length < HANDFUL)
        return VERDICT_SHORT;
    if (influence->constant)
        return VERDICT_FROZEN;
    if (analysis->drifting || has_trend(influence))
        return VERDICT_DRIFTING;
    const bool enough = estimate->plateau != NO_PLATEAU && influence->events >= FEWEST_EVENTS;
    return enough && estimate->error > 0 ? VERDICT_OK : VERDICT_SHORT;
}

static bool is_spread(const struct quantity *quantity)
{
    return quantity->statistic == STATISTIC_VARIANCE || quantity->statistic == STATISTIC_BINDER;
}

static void estimate_alone(const struct analysis *analysis, size_t quantity,
                           struct estimate *estimate)
{
    *estimate = (struct estimate){
        .value = NAN,
        .error = NAN,
        .naive_error = NAN,
        .tau = NAN,
        .tau_error = NAN,
        .exact = NAN,
        .verdict = VERDICT_SHORT,
        .steps_wanted = NAN,
        .discarded = analysis->skipped,
        .plateau = NO_PLATEAU,
    };
    const struct record *record = &analysis->tracks[quantity].record;
    if (record->extent.samples == 0)
        return;

    struct influence influence;
    influence_measure(record, analysis->first_kept, &influence);
    estimate->kept = influence.length;
    estimate->discarded += record->pieces[analysis->first_kept].start;
    if (is_spread(&record->quantity) && influence.length < FEWEST_FOR_VARIANCE)
        return;
    estimate->value = influence.value;
    const double wanted = isnan(influence.value) ? NAN : find_error(&influence, estimate);
    estimate->verdict = judge(analysis, &influence, estimate);
    const double length = (double)influence.length;
    if (estimate->verdict == VERDICT_SHORT && isfinite(wanted))
        estimate->steps_wanted = ceil(fmax(wanted - length, length / 2));
}

void analysis_estimate(struct analysis *analysis, size_t quantity, struct estimate *estimate)
{
    if (!analysis->reviewed)
        review(analysis);
    estimate_alone(analysis, quantity, estimate);

    const struct quantity *derived = &analysis->tracks[quantity].record.quantity;
    if (estimate->verdict != VERDICT_OK || !is_spread(derived))
        return;

    /* A run that has missed the series' slow swings has missed some of its variance, however calm
     * the squares may look. */
    struct estimate source;
    estimate_alone(analysis, derived->source, &source);
    const double length = (double)source.kept, lacking = RUN_FOR_VARIANCE * source.tau - length;
    if (source.verdict == VERDICT_SHORT || lacking > 0) {
        estimate->verdict = VERDICT_SHORT;
        estimate->steps_wanted = ceil(fmax(fmax(source.steps_wanted, lacking), length / 2));
    }
}
