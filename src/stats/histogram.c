#include "stats/histogram.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Many more than any plot has bars, so that a part of the range still has detail. */
enum { CELLS = 4096 };

/* Cell i starts at edge + i * width. */
struct histogram {
    double spacing;
    double edge, width; /* the width is 0 until there is a value */
    uint64_t counts[CELLS];
};

struct histogram *histogram_create(double spacing)
{
    struct histogram *histogram = allocate(1, sizeof *histogram);
    histogram->spacing = spacing;
    return histogram;
}

void histogram_destroy(struct histogram *histogram)
{
    free(histogram);
}

/* The first and last cells in use between these two; first > last if there are none. */
struct span {
    int first, last;
};

static struct span occupied(const struct histogram *histogram, struct span span)
{
    while (span.first <= span.last && !histogram->counts[span.first])
        span.first++;
    while (span.first <= span.last && !histogram->counts[span.last])
        span.last--;
    return span;
}

static double position_of(const struct histogram *histogram, double value)
{
    return (value - histogram->edge) / histogram->width;
}

static void begin_at(struct histogram *histogram, double value)
{
    const double finest = ldexp(1, ilogb(fmax(fabs(value), DBL_MIN / DBL_EPSILON)) - 40);
    histogram->width = histogram->spacing > 0 ? histogram->spacing : finest;
    const double start =
        histogram->spacing > 0 ? value - histogram->spacing / 2 : floor(value / finest) * finest;
    histogram->edge = start - 0.5 * CELLS * histogram->width;
}

/* Joins cells, as few as will do, and centres what has been seen together with this value. The
 * edges of continuous values stay on multiples of the width, and so one stays at 0. */
static void make_room_for(struct histogram *histogram, double value)
{
    const struct span span = occupied(histogram, (struct span){0, CELLS - 1});
    const double old_edge = histogram->edge, old_width = histogram->width;
    const double low = fmin(value, old_edge + span.first * old_width);
    const double high = fmax(value, old_edge + (span.last + 1) * old_width);
    while (high - low > 0.75 * CELLS * histogram->width)
        histogram->width *= 2;
    const double anchor = histogram->spacing > 0 ? old_edge : 0;
    const double middle = floor(((low + high) / 2 - anchor) / histogram->width);
    histogram->edge = anchor + (middle - 0.5 * CELLS) * histogram->width;

    uint64_t counts[CELLS] = {0};
    for (int i = span.first; i <= span.last; i++) {
        const double position = position_of(histogram, old_edge + (i + 0.5) * old_width);
        counts[(int)CLAMP(position, 0, CELLS - 1)] += histogram->counts[i];
    }
    memcpy(histogram->counts, counts, sizeof counts);
}

/* False for a value that no range of doubles could hold with room to spare. */
static bool admit(struct histogram *histogram, double value)
{
    if (!(fabs(value) < DBL_MAX / 16))
        return false;
    if (histogram->width == 0)
        begin_at(histogram, value);
    else
        make_room_for(histogram, value);
    return true;
}

void histogram_sample(struct histogram *histogram, const double *values, size_t count,
                      size_t stride)
{
    for (size_t i = 0; i < count; i += stride) {
        double position = position_of(histogram, values[i]);
        if (!(position >= 0 && position < CELLS)) {
            if (!admit(histogram, values[i]))
                continue;
            position = position_of(histogram, values[i]);
            position = CLAMP(position, 0, CELLS - 1);
        }
        histogram->counts[(int)position] += LESSER(stride, count - i);
    }
}

void histogram_add(struct histogram *histogram, const double *values, size_t count)
{
    histogram_sample(histogram, values, count, 1);
}

size_t histogram_bars(const struct histogram *histogram, double low, double high,
                      struct histogram_bar *bars, size_t capacity)
{
    if (histogram->width == 0 || capacity == 0)
        return 0;
    const double from = floor(position_of(histogram, low)),
                 to = floor(position_of(histogram, high));
    const struct span span = occupied(
        histogram, (struct span){(int)CLAMP(from, 0, CELLS), (int)CLAMP(to, -1, CELLS - 1)});
    if (span.first > span.last)
        return 0;
    const size_t cells = span.last - span.first + 1, per_bar = (cells - 1) / capacity + 1;
    const size_t count = (cells - 1) / per_bar + 1;
    const double width = (double)per_bar * histogram->width;
    const double start = histogram->edge + span.first * histogram->width;
    for (size_t i = 0; i < count; i++)
        bars[i] = (struct histogram_bar){start + ((double)i + 0.5) * width, width, 0};

    double total = 0;
    for (size_t i = 0; i < CELLS; i++)
        total += (double)histogram->counts[i];
    for (size_t i = 0; i < count * per_bar && span.first + i < CELLS; i++)
        bars[i / per_bar].density += (double)histogram->counts[span.first + i] / total / width;
    return count;
}
