/* The past of one series, in O(log n) memory: every recent sample, and ever fewer of the old. */
#ifndef ENGINE_HISTORY_H
#define ENGINE_HISTORY_H

#include "stats/histogram.h"

#include <stdint.h>

enum { HISTORY_RECENT = 8192 };

struct history;

/* Evenly spaced samples: number `first`, and every `stride` after it. */
struct excerpt {
    uint64_t first, stride;
    size_t count;
    double values[HISTORY_RECENT];
};

/* `origin` is the number of its first sample. */
struct history *history_create(uint64_t origin);
void history_destroy(struct history *history);
void history_add(struct history *history, const double *values, size_t count);

/* The number that the next sample will have. */
uint64_t history_end(const struct history *history);

/* What is remembered from sample `from` on. The stride is a power of two; up to 512 strides back,
 * nothing has been forgotten. */
void history_read(const struct history *history, uint64_t from, uint64_t stride,
                  struct excerpt *excerpt);

/* A histogram of the samples from `from` on. It costs nothing until it is first asked for, and
 * begins, then or when it holds any from before, with the recent samples only. `count` says how
 * many it holds. */
const struct histogram *history_histogram(struct history *history, uint64_t from, double spacing,
                                          uint64_t *count);

#endif
