/* All that is kept of one quantity's series: pieces that lengthen with their distance from the
 * start, four to each doubling. The series can be analysed from the start of any of them. */
#ifndef STATS_RECORD_H
#define STATS_RECORD_H

#include "stats/haar.h"

enum { PIECES_PER_OCTAVE = 4, MAX_PIECES = (PIECES_PER_OCTAVE + 1) * MAX_LEVELS };

struct extent {
    uint64_t samples;
    size_t pieces, powers;
};

/* Starts as zeros, but for the first two fields. */
struct record {
    struct quantity quantity;
    enum instruction_set instruction_set;
    double slope; /* a first guess at the control's coefficient, already taken from the source */
    struct piece *pieces;
    struct power *powers; /* those of each piece in turn */
    size_t piece_room, power_room;
    struct extent extent;
    struct extent settled; /* the part made of whole blocks */
};

void record_free(struct record *record);

/* Adds a block. One shorter than BLOCK_LENGTH stays only until the next call. */
void record_add(struct record *record, const double *source, const double *control, size_t length);

#endif
