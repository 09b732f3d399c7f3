/* A statistic's value, and how much each stretch of the series pulls on it. */
#ifndef STATS_INFLUENCE_H
#define STATS_INFLUENCE_H

#include "stats/record.h"

struct stretch {
    uint64_t start, length;
    double mean;
};

/* The influence is a series of mean 0, whose mean has the same error as the statistic. For a plain
 * mean it is the series itself, less that mean. */
struct influence {
    double value;
    uint64_t length;
    bool constant; /* the samples are all the same */
    double events; /* how many equal wavelets would carry the variance as unevenly */
    double factor; /* the influence is in units of factor * 2^exponent */
    int exponent;
    double powers[MAX_LEVELS]; /* within the stretches, as in a piece */
    size_t stretch_count;
    struct stretch stretches[MAX_PIECES];
};

/* Of the record from its piece `first` on, which must exist. */
void influence_measure(const struct record *record, size_t first, struct influence *influence);

/* An amount of influence in the quantity's own units; NaN if a double cannot hold it. */
double influence_in_units(const struct influence *influence, double amount);

/* The binning table in the influence's units, without the errors. Returns its length. */
size_t influence_levels(const struct influence *influence, struct level *levels);

#endif
