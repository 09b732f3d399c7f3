/* What each way of sampling really gives, between walls that hold. */
#ifndef MODEL_CFTP_LAW_H
#define MODEL_CFTP_LAW_H

#include "model/cftp.h"

/* Writes the probability of each state and then the mean `time`; nothing for `independent`. */
void cftp_law(enum cftp_method method, int states, double *values);

/* The chance that walkers with one shared coin all meet within so many ticks. */
double cftp_chance_to_meet(int states, int ticks);

#endif
