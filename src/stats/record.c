#include "stats/record.h"

#include "base/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

void record_free(struct record *record)
{
    free(record->pieces);
    free(record->powers);
}

static bool may_start_at(uint64_t start, int level)
{
    return start % (UINT64_C(1) << level) == 0 && start >> level >= PIECES_PER_OCTAVE;
}

static struct piece *push_piece(struct record *record, size_t available)
{
    struct extent *extent = &record->extent;
    int level = BLOCK_LEVEL;
    while (level > 0 && (available >> level == 0 || !may_start_at(extent->samples, level)))
        level--;
    while (record->piece_room <= extent->pieces)
        record->pieces = make_room(record->pieces, record->piece_room++, sizeof *record->pieces);
    while (record->power_room <= extent->powers + level)
        record->powers = make_room(record->powers, record->power_room++, sizeof *record->powers);
    struct piece *piece = &record->pieces[extent->pieces++];
    piece->start = extent->samples;
    piece->level = level;
    extent->samples += UINT64_C(1) << level;
    extent->powers += level;
    return piece;
}

static void join_last_pieces(struct record *record)
{
    struct extent *extent = &record->extent;
    for (struct piece *left = &record->pieces[extent->pieces - 2];
         left[0].level == left[1].level && may_start_at(left->start, left->level + 1); left--) {
        const int level = left->level;
        struct power *powers = record->powers + extent->powers - 2 * level;
        piece_join(left, left + 1, powers, record->quantity.statistic);
        extent->pieces--;
        extent->powers -= level - 1;
    }
}

static double fit_slope(const double *source, const double *control, size_t length)
{
    if (length < 2)
        return 0;
    const double slope = gsl_stats_covariance(source, 1, control, 1, length) /
                         gsl_stats_variance(control, 1, length);
    return isfinite(slope) ? slope : 0;
}

void record_add(struct record *record, const double *source, const double *control, size_t length)
{
    record->extent = record->settled;
    /* A good control leaves so little that sums of squares would lose it in rounding. */
    double residuals[BLOCK_LENGTH];
    if (record->quantity.statistic == STATISTIC_CONTROLLED) {
        if (record->settled.samples == 0)
            record->slope = fit_slope(source, control, length);
        for (size_t i = 0; i < length; i++)
            residuals[i] = source[i] - record->slope * control[i];
        source = residuals;
    }
    for (size_t done = 0; done < length;) {
        struct piece *piece = push_piece(record, length - done);
        haar_measure(piece, record->powers + record->extent.powers - piece->level,
                     record->quantity.statistic, source + done, control + done,
                     record->instruction_set);
        done += (size_t)1 << piece->level;
    }
    if (length == BLOCK_LENGTH) {
        join_last_pieces(record);
        record->settled = record->extent;
    }
}
