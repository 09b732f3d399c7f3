#include "plot/curves.h"

#include "base/memory.h"
#include "plot/dots.h"

#include <math.h>

/* Far-off places are pulled in, so that a line towards one stays short. */
static int dot_at(double place, int dots)
{
    return (int)floor((isnan(place) ? -2 : CLAMP(place, -2, 3)) * (dots - 1) + 0.5);
}

static struct dot dot_of(const struct frame *frame, double x, double y)
{
    const struct rect area = frame->canvas.area;
    return (struct dot){dot_at(scale_place(&frame->x, x), area.width * DOTS_ACROSS),
                        dot_at(1 - scale_place(&frame->y, y), area.height * DOTS_DOWN)};
}

int frame_column(const struct frame *frame, double x)
{
    const int dot = dot_of(frame, x, frame->y.low).x;
    return dot < 0 ? -1 : dot / DOTS_ACROSS;
}

int frame_row(const struct frame *frame, double y)
{
    const int dot = dot_of(frame, frame->x.low, y).y;
    return dot < 0 ? -1 : dot / DOTS_DOWN;
}

bool frame_note(const struct frame *frame, int x, int y, struct style style, const char *text)
{
    const int width = canvas_text_width(frame->canvas, text);
    const struct canvas place = canvas_part(
        frame->canvas,
        (struct rect){x == AT_THE_RIGHT ? frame->canvas.area.width - width : x, y, width, 1});
    if (place.area.width < width || place.area.height == 0)
        return false;
    for (int i = 0; i < width; i++)
        if (place.cells[i].glyph != L' ')
            return false;
    canvas_text(place, 0, 0, style, text);
    return true;
}

static void draw_line(const struct frame *frame, const struct curve *curve)
{
    const struct pen pen = {curve->colour, curve->style == CURVE_DASHED};
    struct dot last = {0};
    bool joined = false;
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *point = &curve->points[i];
        const struct dot dot = dot_of(frame, point->x, point->y);
        if (!isnan(point->y))
            dots_line(frame->canvas, joined ? last : dot, dot, pen);
        joined = !isnan(point->y);
        last = dot;
    }
}

/* By length, and not by the cells of its ends: a tiny error can straddle two of those. */
static int rows_between(const struct frame *frame, double low, double high)
{
    const double share = scale_place(&frame->y, high) - scale_place(&frame->y, low);
    return (int)lround(fmin(share, 2) * frame->canvas.area.height);
}

static void draw_error_bars(const struct frame *frame, const struct curve *curve)
{
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *point = &curve->points[i];
        if (isnan(point->y) || !(point->error > 0))
            continue;
        const int x = frame_column(frame, point->x), middle = frame_row(frame, point->y);
        const int top = middle - rows_between(frame, point->y, point->y + point->error);
        const int bottom = middle + rows_between(frame, point->y - point->error, point->y);
        for (int y = top; top < bottom && y <= bottom; y++)
            canvas_put(frame->canvas, x, y, L"│┬┴"[(y == top) + 2 * (y == bottom)],
                       INK(curve->colour));
    }
}

static void draw_markers(const struct frame *frame, const struct curve *curve)
{
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *point = &curve->points[i];
        canvas_put(frame->canvas, frame_column(frame, point->x), frame_row(frame, point->y),
                   dots_marker(curve->colour, point->doubtful), INK(curve->colour));
    }
}

/* Wide bars are sampled at the middle of a column, and narrow ones averaged over it. */
static double bar_height(const struct curve *curve, double bar_width, struct interval column)
{
    const double middle = (column.low + column.high) / 2, width = column.high - column.low;
    double height = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *bar = &curve->points[i];
        const double left = bar->x - bar_width / 2, right = bar->x + bar_width / 2;
        if (bar_width < width && right > column.low && left < column.high)
            height += bar->y * (fmin(right, column.high) - fmax(left, column.low)) / width;
        else if (bar_width >= width && left <= middle && middle < right)
            height = bar->y;
    }
    return height;
}

static void draw_bars(const struct frame *frame, const struct curve *curve)
{
    const struct rect area = frame->canvas.area;
    const double rows_per_unit = area.height / (frame->y.high - frame->y.low);
    if (curve->count == 1) {
        dots_bar(frame->canvas, frame_column(frame, curve->points->x),
                 curve->points->y * rows_per_unit, curve->colour);
        return;
    }
    const double step = (frame->x.high - frame->x.low) / area.width;
    for (int x = 0; curve->count > 1 && x < area.width; x++) {
        const struct interval column = {frame->x.low + x * step, frame->x.low + (x + 1) * step};
        const double height = bar_height(curve, curve->points[1].x - curve->points[0].x, column);
        dots_bar(frame->canvas, x, height * rows_per_unit, curve->colour);
    }
}

static void draw_band(const struct frame *frame, const struct curve *curve)
{
    for (size_t i = 1; i < curve->count; i++) {
        const struct point *from = &curve->points[i - 1], *to = &curve->points[i];
        const struct dot tops[] = {dot_of(frame, from->x, from->y + from->error),
                                   dot_of(frame, to->x, to->y + to->error)};
        const int bottoms[] = {dot_of(frame, from->x, from->y - from->error).y,
                               dot_of(frame, to->x, to->y - to->error).y};
        const int run = tops[1].x - tops[0].x;
        for (int step = 0; step < run && !isnan(from->error + to->error); step++) {
            const int x = tops[0].x + step, top = tops[0].y + (tops[1].y - tops[0].y) * step / run;
            const int bottom = bottoms[0] + (bottoms[1] - bottoms[0]) * step / run;
            dots_line(frame->canvas, (struct dot){x, top}, (struct dot){x, bottom},
                      (struct pen){.colour = curve->colour});
        }
    }
}

static void draw_rule(const struct frame *frame, const struct rule *rule)
{
    const struct canvas canvas = frame->canvas;
    if (!rule->vertical) {
        dots_line(canvas, dot_of(frame, frame->x.low, rule->at),
                  dot_of(frame, frame->x.high, rule->at), (struct pen){rule->colour, true});
        return;
    }
    const struct canvas column =
        canvas_part(canvas, (struct rect){frame_column(frame, rule->at), 0, 1, canvas.area.height});
    for (int y = 0; column.area.width > 0 && y < column.area.height; y++) {
        struct style style = canvas_cell(column, 0, y)->style; /* a bar stays filled behind it */
        style.ink = (uint8_t)rule->colour;
        canvas_put(column, 0, y, L'┊', style);
    }
}

static void label_rule(const struct frame *frame, const struct rule *rule)
{
    const struct canvas canvas = frame->canvas;
    const int column = frame_column(frame, rule->at);
    if (rule->vertical && (column < 0 || column >= canvas.area.width))
        return;
    for (int y = canvas.area.height - 1; rule->vertical && y >= 0; y--)
        if (frame_note(frame, column + 1, y, INK(rule->colour), rule->label))
            return;
    if (!rule->vertical)
        frame_note(frame, 0, frame_row(frame, rule->at) - 1, INK(rule->colour), rule->label);
}

static void shade_discarded(const struct frame *frame, const struct plot *plot)
{
    if (!(plot->discarded_to > plot->discarded_from))
        return;
    const int left = frame_column(frame, plot->discarded_from);
    const int width = frame_column(frame, plot->discarded_to) - left + 1;
    canvas_fill(
        canvas_part(frame->canvas, (struct rect){left, 0, width, frame->canvas.area.height}), L'░',
        INK(COLOUR_FAINT));
}

static void draw_strokes(const struct frame *frame, const struct curve *curve)
{
    if (curve->style == CURVE_BAND)
        draw_band(frame, curve);
    else if (curve->style == CURVE_LINE || curve->style == CURVE_JOINED)
        draw_line(frame, curve);
}

void curves_draw(const struct frame *frame, const struct plot *plot)
{
    /* A cell shows one thing, so what matters more is drawn later. */
    const struct curve *const curves = plot->curves;
    shade_discarded(frame, plot);
    for (size_t i = 0; i < plot->curve_count; i++)
        if (curves[i].style == CURVE_BARS)
            draw_bars(frame, &curves[i]);
    for (size_t i = 0; i < plot->rule_count; i++)
        draw_rule(frame, &plot->rules[i]);
    for (size_t i = 0; i < plot->curve_count; i++)
        if (curves[i].style == CURVE_DASHED)
            draw_line(frame, &curves[i]);
    for (size_t i = 0; i < plot->curve_count; i++)
        draw_strokes(frame, &curves[i]);

    for (size_t i = 0; i < plot->curve_count; i++)
        if (curves[i].style == CURVE_POINTS || curves[i].style == CURVE_JOINED) {
            draw_error_bars(frame, &curves[i]);
            draw_markers(frame, &curves[i]);
        }
    for (size_t i = 0; i < plot->rule_count; i++)
        if (plot->rules[i].label)
            label_rule(frame, &plot->rules[i]);
}
