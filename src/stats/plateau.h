/* Reads the autocorrelation time off a binning table. */
#ifndef STATS_PLATEAU_H
#define STATS_PLATEAU_H

#include "stats/estimate.h"

struct plateau {
    int level;             /* or NO_PLATEAU */
    double tau, tau_error; /* without a plateau, as far as the curve has come */
    double length_wanted;  /* about how many samples show a plateau at this tau */
};

/* There must be a first level, with a variance above 0. */
struct plateau plateau_find(const struct level *levels, size_t count);

#endif
