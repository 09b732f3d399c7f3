/* The walker's histogram against its target, over its latest proposals. */
#include "model/walk.h"
#include "base/memory.h"
#include "model/passage.h"
#include "tui/scenes/look.h"

#include <math.h>

enum { DENSITY_POINTS = 160, MOST_PROPOSALS = 14 };

/* Outside these acceptances tau is over twice its least. */
static const double TOO_RARELY = 0.17, TOO_OFTEN = 0.72;

static double speed(const struct settings *settings)
{
    (void)settings;
    return 5;
}

static struct size picture_size(const struct lineup *lineup, struct size room)
{
    (void)lineup;
    return (struct size){room.width < 64 ? room.width : GREATER(room.width * 9 / 20 - 2, 34),
                         room.height - 4};
}

/* The target and the start, and room for a walker that has strayed beyond both. */
static struct interval range_of(const struct settings *settings, double x)
{
    const struct interval bulk = walk_bulk(settings);
    const double start = settings->values[WALK_START].real, margin = (bulk.high - bulk.low) / 16;
    const bool near = start > bulk.low - 8 * margin && start < bulk.high + 8 * margin;
    const double beyond = fmax(fmax(x - bulk.high, bulk.low - x), 0);
    const double reach = beyond > 8 * margin ? exp2(ceil(log2(beyond / margin))) * margin : 0;
    struct interval range = {bulk.low - (x < bulk.low ? reach : 0),
                             bulk.high + (x > bulk.high ? reach : 0)};
    if (near)
        range = (struct interval){fmin(range.low, start), fmax(range.high, start)};
    return (struct interval){range.low - margin, range.high + margin};
}

static void add_density(struct plot *plot, const struct settings *settings)
{
    const struct interval bulk = walk_bulk(settings);
    struct curve *curve = plot_add_curve(plot, CURVE_DASHED, COLOUR_EXACT, "target");
    double peak = 0;
    for (int i = 0; i <= DENSITY_POINTS; i++) {
        const double x = bulk.low + (bulk.high - bulk.low) * i / DENSITY_POINTS;
        curve_add(curve, (struct point){.x = x, .y = walk_density(settings, x)});
        peak = fmax(peak, curve->points[i].y);
    }
    plot->y.high = 1.3 * peak;
}

static void draw_span(const struct frame *frame, struct canvas row, struct interval span,
                      wchar_t glyph, struct style style)
{
    const int left = frame_column(frame, span.low), right = frame_column(frame, span.high);
    canvas_fill(canvas_part(row, (struct rect){left, 0, right - left + 1, 1}), glyph, style);
}

/* What lies off the scale is shown as an arrow at its edge. */
static void draw_place(const struct frame *frame, struct canvas row, double x, wchar_t glyph,
                       struct style style)
{
    const int column = frame_column(frame, x), last = row.area.width - 1;
    canvas_put(row, CLAMP(column, 0, last), 0,
               column < 0      ? L'◂'
               : column > last ? L'▸'
                               : glyph,
               style);
}

static void draw_walker(const struct frame *frame, struct canvas row, double x, double delta)
{
    const struct style style = INK(COLOUR_ACCENT);
    draw_span(frame, row, (struct interval){x - delta, x + delta}, L'━', style);
    draw_place(frame, row, x - delta, L'[', style);
    draw_place(frame, row, x + delta, L']', style);
    draw_place(frame, row, x, L'●', BOLD(COLOUR_ACCENT));
}

static void draw_proposal(const struct frame *frame, struct canvas row,
                          const struct proposal *proposal)
{
    const struct style style = INK(proposal->accepted ? COLOUR_GOOD : COLOUR_BAD);
    draw_span(
        frame, row,
        (struct interval){fmin(proposal->from, proposal->to), fmax(proposal->from, proposal->to)},
        proposal->accepted ? L'─' : L'·', style);
    draw_place(frame, row, proposal->from, proposal->accepted ? L'·' : L'●', INK(COLOUR_FAINT));
    draw_place(frame, row, proposal->to, proposal->accepted ? L'●' : L'×', style);
}

static void draw_proposals(const struct frame *frame, struct canvas canvas,
                           const struct walk_view *view, double delta)
{
    const struct canvas gutter = canvas_cut_left(&canvas, frame->canvas.area.x - canvas.area.x);
    if (canvas_text_width(gutter, "±δ") < gutter.area.width)
        canvas_text_before(gutter, gutter.area.width - 1, 0, INK(COLOUR_ACCENT), "±δ");
    draw_walker(frame, canvas_row(canvas, 0), view->x, delta);
    for (int i = 0; i < (int)view->proposal_count && i + 1 < canvas.area.height; i++) {
        const struct proposal *proposal = &view->proposals[i];
        canvas_text(gutter, 0, i + 1, INK(proposal->accepted ? COLOUR_GOOD : COLOUR_BAD),
                    text_of("p%4.0f%%", 100 * proposal->probability).chars);
        draw_proposal(frame, canvas_row(canvas, i + 1), proposal);
    }
    canvas_mark_picture(canvas);
}

static void draw_advice(const struct sitter *sitter, struct canvas row)
{
    const struct estimate *estimate = &sitter->member->estimates[WALK_ACCEPTANCE];
    if (estimate->kept == 0)
        return;
    const double rate = estimate->value, doubt = 1 / sqrt((double)estimate->kept);
    const char *fault = rate - doubt / 2 > TOO_OFTEN    ? ": δ too small"
                        : rate + doubt / 2 < TOO_RARELY ? ": δ too large"
                                                        : "";
    canvas_text(row, 1, 0, *fault ? BOLD(COLOUR_BAD) : INK(COLOUR_PLAIN),
                text_of("%.*f%% accepted%s", rate < 0.1 || rate > 0.99, 100 * rate, fault).chars);
}

static void draw(const struct sitter *sitter, struct stage *stage, struct canvas canvas)
{
    const struct settings *settings = &sitter->chain->settings;
    const struct walk_view view = walk_view(sitter->chain->state);
    const struct interval range = range_of(settings, view.x);
    draw_advice(sitter, canvas_cut_bottom(&canvas, 1));
    const struct canvas below =
        canvas_cut_bottom(&canvas, CLAMP(canvas.area.height * 2 / 5 - 1, 1, MOST_PROPOSALS));

    struct plot plot =
        plot_create(*sitter->label.chars ? sitter->label.chars : "histogram", "x", "density");
    struct track track = sitter_track(sitter, WALK_X);
    track.label = (struct text){""};
    panels_add_histogram(&plot, &track, range, canvas, CURVE_BARS, curve_colour(sitter->index));
    add_density(&plot, settings);
    plot.x.low = range.low;
    plot.x.high = range.high;
    const struct frame frame = stage_plot(stage, canvas, &plot);
    draw_proposals(&frame, below, &view, settings->values[WALK_DELTA].real);
}

static void add_notes(const struct sitter *sitter, const char *observable, struct table *table)
{
    (void)observable;
    static const char *const goals[PASSAGE_GOALS] = {"mean", "1σ", "2σ", "3σ"};
    const struct walk_view view = walk_view(sitter->chain->state);
    struct text note = text_of("steps to");
    for (int goal = PASSAGE_GOALS - 1; goal >= 0; goal--)
        text_append(&note, " %s: %s%s", goals[goal],
                    view.passage[goal] == NOT_YET
                        ? "…"
                        : text_brief_count((double)view.passage[goal]).chars,
                    goal > 0 ? "," : "");
    table_add_note(table, *sitter->label.chars ? curve_colour(sitter->index) : COLOUR_PLAIN, note);
}

const struct look walk_look = {
    .model = &walk_model,
    .traces = 1,
    .speed = speed,
    .picture_size = picture_size,
    .draw = draw,
    .add_notes = add_notes,
};

static double passage_speed(const struct settings *settings)
{
    (void)settings;
    return 100;
}

static void draw_passage(const struct sitter *sitter, struct stage *stage, struct canvas canvas)
{
    struct plot plot = plot_create(
        text_of("%ssteps to cross the mean", sitter_title(sitter).chars).chars, "steps", "share");
    const struct track track = sitter_track(sitter, PASSAGE_CROSS);
    panels_add_histogram(&plot, &track, (struct interval){0, INFINITY}, canvas, CURVE_BARS,
                         curve_colour(sitter->index));
    stage_plot(stage, canvas, &plot);
}

const struct look passage_look = {
    .model = &passage_model,
    .traces = 1,
    .speed = passage_speed,
    .picture_size = picture_size,
    .draw = draw_passage,
};
