/* Where a series has forgotten its start, and whether it has. */
#ifndef STATS_TRANSIENT_H
#define STATS_TRANSIENT_H

#include "stats/influence.h"

struct transient {
    size_t pieces;   /* to discard: at most half of the samples */
    bool unfinished; /* it plainly goes on beyond them */
};

/* Of the record of a mean. */
struct transient transient_find(const struct record *record);

/* Whether the series moves one way by far more than its fluctuations explain. */
bool has_trend(const struct influence *influence);

#endif
