#include "plot/export/frame.h"

#include "base/memory.h"

#include <math.h>

enum { MOST_TENTHS_ADDED = 5 };
static const double MARGIN = 0.04, LABEL_SHARE = 0.05;

static double scaled(const struct axis *axis, double value)
{
    return axis->logarithmic ? log10(value) : value;
}

static void include(struct interval *span, const struct axis *axis, double value)
{
    if (isfinite(scaled(axis, value)))
        *span = (struct interval){fmin(span->low, value), fmax(span->high, value)};
}

static double error_of(struct point point)
{
    return isfinite(point.error) ? point.error : 0;
}

double curve_bar_width(const struct curve *curve)
{
    return curve->count > 1 ? fabs(curve->points[1].x - curve->points[0].x) : 1;
}

/* The axis's own ends where it has them, and elsewhere the data's with a margin. */
static struct interval settle(const struct axis *axis, struct interval data, double margin)
{
    const bool own_low = isfinite(scaled(axis, axis->low));
    const bool own_high = isfinite(scaled(axis, axis->high));
    double low = scaled(axis, own_low ? axis->low : data.low);
    double high = scaled(axis, own_high ? axis->high : data.high);
    low = isnan(low) ? fmin(high, 0) : low;
    high = fmax(high, low);
    if (high - low <= 1e-12 * fabs(low)) {
        const double spread = low == 0 || axis->logarithmic ? 0.5 : fabs(low) / 10;
        low -= own_low && !own_high ? 0 : spread;
        high += spread;
    } else {
        const double spare = axis->names ? 0.5 : margin * (high - low);
        low -= own_low ? 0 : spare;
        high += own_high ? 0 : spare;
    }
    return axis->logarithmic ? (struct interval){pow(10, low), pow(10, high)}
                             : (struct interval){low, high};
}

static struct interval x_range(const struct plot *plot)
{
    struct interval span = {NAN, NAN};
    bool has_marks = false;
    for (size_t i = 0; i < plot->curve_count; i++) {
        const struct curve *curve = &plot->curves[i];
        const double half = curve->style == CURVE_BARS ? curve_bar_width(curve) / 2 : 0;
        has_marks |= curve->style == CURVE_POINTS || curve->style == CURVE_JOINED;
        for (size_t j = 0; j < curve->count; j++) {
            include(&span, &plot->x, curve->points[j].x - half);
            include(&span, &plot->x, curve->points[j].x + half);
        }
    }
    return settle(&plot->x, span, has_marks ? MARGIN / 2 : 0);
}

static struct interval y_range(const struct plot *plot, struct interval x)
{
    struct interval span = {NAN, NAN};
    for (size_t i = 0; i < plot->curve_count; i++)
        for (size_t j = 0; j < plot->curves[i].count; j++) {
            const struct point point = plot->curves[i].points[j];
            if (point.x < x.low || point.x > x.high)
                continue;
            /* On a logarithmic axis a bar that nearly reaches 0 is endless. */
            const double below = point.y - error_of(point);
            include(&span, &plot->y, plot->y.logarithmic ? fmax(below, point.y / 3) : below);
            include(&span, &plot->y, point.y + error_of(point));
            include(&span, &plot->y, plot->curves[i].style == CURVE_BARS ? 0 : point.y);
        }
    for (size_t i = 0; i < plot->rule_count; i++)
        if (!plot->rules[i].vertical)
            include(&span, &plot->y, plot->rules[i].at);
    return settle(&plot->y, span, MARGIN);
}

struct frame frame_around(const struct plot *plot)
{
    const struct interval x = x_range(plot);
    return (struct frame){x, y_range(plot, x)};
}

static double share(const struct axis *axis, struct interval range, double value)
{
    if (axis->logarithmic && value <= 0)
        return -1;
    const double low = scaled(axis, range.low);
    return (scaled(axis, value) - low) / (scaled(axis, range.high) - low);
}

static bool overlaps(struct interval a, struct interval b)
{
    return a.low <= b.high && b.low <= a.high;
}

/* What a point covers from bottom to top, in shares of the frame: its bar, or only itself. */
static struct interval extent(const struct plot *plot, struct frame frame, enum curve_style style,
                              struct point point, bool with_error)
{
    const double error = with_error ? error_of(point) : 0;
    return (struct interval){share(&plot->y, frame.y, style == CURVE_BARS ? 0 : point.y - error),
                             share(&plot->y, frame.y, point.y + error)};
}

static bool touches(struct frame box, double x, struct interval y)
{
    return overlaps(box.x, (struct interval){x, x}) && overlaps(box.y, y);
}

/* Whether the point, its error bar, or the line or band from the one before runs into the box. */
static bool crosses(const struct plot *plot, struct frame frame, const struct curve *curve,
                    size_t index, struct frame box)
{
    enum { PIECES = 16 };
    const struct point to = curve->points[index];
    const double x = share(&plot->x, frame.x, to.x);
    bool crossed = touches(box, x, extent(plot, frame, curve->style, to, true));
    if (index == 0 || curve->style == CURVE_POINTS)
        return crossed;
    const struct point from = curve->points[index - 1];
    const double run = share(&plot->x, frame.x, from.x) - x;
    const struct interval near = extent(plot, frame, curve->style, to, curve->style == CURVE_BAND);
    const struct interval far = extent(plot, frame, curve->style, from, curve->style == CURVE_BAND);
    for (int i = 1; !crossed && i < PIECES; i++) {
        const double part = (double)i / PIECES;
        crossed = touches(box, x + part * run,
                          (struct interval){near.low + part * (far.low - near.low),
                                            near.high + part * (far.high - near.high)});
    }
    return crossed;
}

static bool holds_no_data(const struct plot *plot, struct frame frame, struct frame box)
{
    for (size_t i = 0; i < plot->curve_count; i++)
        for (size_t j = 0; j < plot->curves[i].count; j++)
            if (crosses(plot, frame, &plot->curves[i], j, box))
                return false;
    return true;
}

/* From a rule to the far side of its label, which is to the right of it or above it. */
static struct interval beside(const struct plot *plot, struct frame frame, struct rule rule)
{
    const double at =
        rule.vertical ? share(&plot->x, frame.x, rule.at) : share(&plot->y, frame.y, rule.at);
    return (struct interval){at, at + LABEL_SHARE};
}

bool frame_rule_starts_free(const struct plot *plot, struct frame frame, struct rule rule)
{
    const struct interval side = beside(plot, frame, rule), start = {0, 2 * LABEL_SHARE};
    return holds_no_data(plot, frame,
                         rule.vertical ? (struct frame){side, start} : (struct frame){start, side});
}

static bool is_free(const struct plot *plot, struct frame frame, struct frame box)
{
    for (size_t i = 0; i < plot->rule_count; i++)
        if (overlaps(plot->rules[i].vertical ? box.x : box.y, beside(plot, frame, plot->rules[i])))
            return false;
    return holds_no_data(plot, frame, box);
}

static const char *free_place(const struct plot *plot, struct frame frame, double width,
                              double height)
{
    static const struct {
        const char *name;
        double across, up;
    } places[] = {{"top right", 1, 1},      {"top left", 0, 1},     {"bottom right", 1, 0},
                  {"bottom left", 0, 0},    {"top center", 0.5, 1}, {"bottom center", 0.5, 0},
                  {"center right", 1, 0.5}, {"center left", 0, 0.5}};
    for (size_t i = 0; i < COUNT_OF(places) && width < 1 && height < 1; i++) {
        const double left = places[i].across * (1 - width), bottom = places[i].up * (1 - height);
        if (is_free(plot, frame, (struct frame){{left, left + width}, {bottom, bottom + height}}))
            return places[i].name;
    }
    return NULL;
}

const char *frame_place_legend(const struct plot *plot, struct frame *frame, double width,
                               double height)
{
    const double low = scaled(&plot->y, frame->y.low), high = scaled(&plot->y, frame->y.high);
    struct frame taller = *frame;
    for (int tenths = 1;; tenths++) {
        const char *place = free_place(plot, taller, width, height);
        if (place)
            *frame = taller;
        if (place || tenths > MOST_TENTHS_ADDED || !isnan(plot->y.high))
            return place;
        const double top = high + (high - low) * tenths / 10;
        taller.y.high = plot->y.logarithmic ? pow(10, top) : top;
    }
}
