/* The one pass over the samples themselves. */
#ifndef STATS_HAAR_H
#define STATS_HAAR_H

#include "base/cpu.h"
#include "stats/piece.h"

enum { BLOCK_LEVEL = 9, BLOCK_LENGTH = 1 << BLOCK_LEVEL };

/* Fills in a piece whose start and level, at most BLOCK_LEVEL, are set. */
void haar_measure(struct piece *piece, struct power *powers, enum statistic statistic,
                  const double *source, const double *control, enum instruction_set set);

#endif
