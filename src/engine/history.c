#include "engine/history.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Ring k holds the latest samples that lie a multiple of 16^k after the origin. */
enum { RING_SHIFT = 4, RINGS = 64 / RING_SHIFT - 2 };

/* A histogram this full is smooth, and counting every further sample would only slow the chain.
 * The stride is odd, so as not to keep time with samples that alternate. */
enum { SMOOTH_COUNT = 1 << 24, SMOOTH_STRIDE = 15 };

struct history {
    uint64_t origin, length;
    double *rings[RINGS];
    struct histogram *histogram;
    uint64_t histogram_from, histogram_count;
};

struct history *history_create(uint64_t origin)
{
    struct history *history = allocate(1, sizeof *history);
    history->origin = origin;
    return history;
}

void history_destroy(struct history *history)
{
    if (!history)
        return;
    for (int ring = 0; ring < RINGS; ring++)
        free(history->rings[ring]);
    if (history->histogram)
        histogram_destroy(history->histogram);
    free(history);
}

/* How many of the first `length` samples are multiples of 2^shift. */
static uint64_t multiples(uint64_t length, int shift)
{
    return length ? ((length - 1) >> shift) + 1 : 0;
}

static void copy_round(double *slots, uint64_t first, const double *values, size_t count)
{
    for (size_t done = 0, run; done < count; done += run) {
        const size_t slot = (first + done) % HISTORY_RECENT;
        run = LESSER(count - done, HISTORY_RECENT - slot);
        memcpy(slots + slot, values + done, run * sizeof *values);
    }
}

void history_add(struct history *history, const double *values, size_t count)
{
    const uint64_t start = history->length;
    history->length += count;
    for (int ring = 0; ring < RINGS; ring++) {
        const int shift = ring * RING_SHIFT;
        const uint64_t first = multiples(start, shift), end = multiples(history->length, shift);
        if (first == end)
            break;
        for (uint64_t i = first; i < LESSER(end, HISTORY_RECENT); i++)
            history->rings[ring] = make_room(history->rings[ring], i, sizeof(double));
        double *slots = history->rings[ring];
        if (ring == 0)
            copy_round(slots, first, values, count);
        else
            for (uint64_t i = first; i < end; i++)
                slots[i % HISTORY_RECENT] = values[(i << shift) - start];
    }
    if (history->histogram) {
        histogram_sample(history->histogram, values, count,
                         history->histogram_count < SMOOTH_COUNT ? 1 : SMOOTH_STRIDE);
        history->histogram_count += count;
    }
}

uint64_t history_end(const struct history *history)
{
    return history->origin + history->length;
}

void history_read(const struct history *history, uint64_t from, uint64_t stride,
                  struct excerpt *excerpt)
{
    const int stride_shift = __builtin_ctzll(stride);
    const int ring = LESSER(stride_shift / RING_SHIFT, RINGS - 1), shift = ring * RING_SHIFT;
    const uint64_t written = multiples(history->length, shift);
    const uint64_t oldest = written > HISTORY_RECENT ? (written - HISTORY_RECENT) << shift : 0;
    const uint64_t start = GREATER(from, history->origin + oldest) - history->origin;
    const uint64_t first = multiples(start, stride_shift) << stride_shift;
    excerpt->first = history->origin + first;
    excerpt->stride = stride;
    excerpt->count = 0;
    for (uint64_t at = first; at < history->length; at += stride)
        excerpt->values[excerpt->count++] = history->rings[ring][(at >> shift) % HISTORY_RECENT];
}

const struct histogram *history_histogram(struct history *history, uint64_t from, double spacing,
                                          uint64_t *count)
{
    const bool remembered = history_end(history) - from <= HISTORY_RECENT;
    if (!history->histogram || from > history->histogram_from ||
        (remembered && from < history->histogram_from)) {
        struct excerpt recent;
        history_read(history, from, 1, &recent);
        if (history->histogram)
            histogram_destroy(history->histogram);
        history->histogram = histogram_create(spacing);
        histogram_add(history->histogram, recent.values, recent.count);
        history->histogram_from = recent.first;
        history->histogram_count = recent.count;
    }
    *count = history->histogram_count;
    return history->histogram;
}
