/* The algorithms as a textbook gives them, with GSL's Mersenne Twister: a measure of the machine.
 * The lattice is 256x256, at the critical temperature. */
#ifndef BENCH_TEXTBOOK_H
#define BENCH_TEXTBOOK_H

enum textbook { TEXTBOOK_METROPOLIS, TEXTBOOK_WOLFF, TEXTBOOK_WALK, TEXTBOOK_COUNT };

/* Processor time for an attempt, a flipped spin or a step. */
double textbook_nanoseconds(enum textbook algorithm);

#endif
