#include "plot/draw.h"

#include "base/memory.h"
#include "plot/dots.h"

#include <math.h>

enum {
    LEAST_GUTTER = 5, /* most labels fit, so that the frame seldom moves */
    ROOMY_HEIGHT = 11 /* from here the x axis has a row for its labels */
};

static void include(struct interval *range, double value, const struct axis *axis)
{
    if (isfinite(value) && (value > 0 || !axis->logarithmic))
        *range = (struct interval){fmin(range->low, value), fmax(range->high, value)};
}

static void measure(const struct plot *plot, struct interval *x, struct interval *y)
{
    *x = *y = (struct interval){INFINITY, -INFINITY};
    for (size_t i = 0; i < plot->curve_count; i++) {
        const struct curve *curve = &plot->curves[i];
        const bool bars = curve->style == CURVE_BARS;
        const double half =
            bars && curve->count > 1 ? (curve->points[1].x - curve->points->x) / 2 : 0;
        if (bars)
            include(y, 0, &plot->y);
        for (size_t j = 0; j < curve->count; j++) {
            const struct point *point = &curve->points[j];
            const double error = point->error > 0 ? point->error : 0;
            include(x, point->x - half, &plot->x);
            include(x, point->x + half, &plot->x);
            include(y, point->y - (plot->y.logarithmic ? 0 : error), &plot->y);
            include(y, point->y + error, &plot->y);
        }
    }
    for (size_t i = 0; i < plot->rule_count; i++)
        if (!plot->rules[i].vertical)
            include(y, plot->rules[i].at, &plot->y);
}

/* Draws the legend with its left end at x, and returns its right end. */
static int draw_legend(struct canvas canvas, int x, int y, const struct plot *plot)
{
    for (size_t i = 0; i < plot->curve_count; i++) {
        const struct curve *curve = &plot->curves[i];
        if (!*curve->label.chars)
            continue;
        const wchar_t key = curve->style == CURVE_DASHED ? L'╌' : dots_marker(curve->colour, false);
        canvas_put(canvas, x, y, L' ', INK(COLOUR_PLAIN));
        canvas_put(canvas, x + 1, y, key, INK(curve->colour));
        x = canvas_text(canvas, x + 2, y, INK(curve->colour),
                        text_of(" %s ", curve->label.chars).chars);
    }
    return x;
}

static void draw_heading(struct canvas *canvas, const struct plot *plot)
{
    const struct canvas whole = *canvas;
    const int title_end = canvas_heading(canvas, plot->title.chars, BOLD(COLOUR_PLAIN));
    const int width = draw_legend(whole, 0, -1, plot), start = whole.area.width - width;
    if (start >= title_end)
        draw_legend(whole, start, 0, plot);
    else if (width > 0 && whole.area.height >= ROOMY_HEIGHT)
        draw_legend(canvas_cut_top(canvas, 1), GREATER(start, 0), 0, plot);
}

static int gutter_width(struct canvas canvas, const struct scale *scale)
{
    int width = LEAST_GUTTER;
    for (size_t i = 0; i < scale->tick_count; i++)
        width = GREATER(width, canvas_text_width(canvas, scale->ticks[i].label));
    return width + 1;
}

static void draw_y_axis(struct canvas gutter, const struct frame *frame)
{
    const struct canvas line = canvas_cut_right(&gutter, 1);
    canvas_fill(line, L'│', INK(COLOUR_FAINT));
    for (size_t i = 0; i < frame->y.tick_count; i++) {
        const int y = frame_row(frame, frame->y.ticks[i].at);
        canvas_put(line, 0, y, L'┤', INK(COLOUR_FAINT));
        canvas_clear(canvas_row(gutter, y));
        canvas_text_before(gutter, gutter.area.width, y, INK(COLOUR_PLAIN),
                           frame->y.ticks[i].label);
    }
}

/* With one row only, the labels stand on the line itself. The name stands in the corner if it can,
 * and otherwise at the far end. */
static void draw_x_axis(struct canvas strip, int gutter, const struct frame *frame,
                        const char *name)
{
    const struct style faint = INK(COLOUR_FAINT);
    const int y = strip.area.height - 1;
    canvas_fill(canvas_part(strip, (struct rect){gutter, 0, strip.area.width, 1}), L'─', faint);
    canvas_put(strip, gutter - 1, 0, L'└', faint);
    int free_from = gutter, free_to = strip.area.width;
    if (canvas_text_width(strip, name) < gutter)
        canvas_text_before(strip, gutter - 1, y, faint, name);
    else
        free_to = canvas_text_before(strip, free_to, y, faint, text_of(" %s", name).chars);

    for (size_t i = 0; i < frame->x.tick_count; i++) {
        const struct tick *tick = &frame->x.ticks[i];
        const int x = gutter + frame_column(frame, tick->at);
        const int width = canvas_text_width(strip, tick->label);
        const int start = CLAMP(x - width / 2, gutter, strip.area.width - width);
        if (y > 0)
            canvas_put(strip, x, 0, L'┬', faint);
        if (start >= free_from && start + width <= free_to)
            free_from = canvas_text(strip, start, y, INK(COLOUR_PLAIN), tick->label) + 1;
    }
}

struct frame plot_draw(struct canvas canvas, const struct plot *plot)
{
    const int axis_rows = canvas.area.height >= ROOMY_HEIGHT ? 2 : !plot->x.shared;
    draw_heading(&canvas, plot);
    const struct canvas below = canvas_cut_bottom(&canvas, axis_rows);

    struct interval x, y;
    measure(plot, &x, &y);
    struct frame frame = {.y = scale_fit(&plot->y, y, GREATER(canvas.area.height / 2, 3))};
    const struct canvas gutter = canvas_cut_left(&canvas, gutter_width(canvas, &frame.y));
    frame.x = scale_fit(&plot->x, x, GREATER(canvas.area.width / 8, 4));
    frame.canvas = canvas;

    draw_y_axis(gutter, &frame);
    draw_x_axis(below, gutter.area.width, &frame, plot->x.names ? "" : plot->x.label.chars);
    curves_draw(&frame, plot);
    canvas_mark_picture(canvas);
    return frame;
}
