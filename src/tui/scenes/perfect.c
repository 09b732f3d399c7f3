/* The two bounds closing in on an exact Ising sample. */
#include "model/ising/perfect.h"
#include "base/memory.h"
#include "plot/bitmap.h"
#include "tui/scenes/look.h"

#include <math.h>

enum { CONTROL_ROWS = 3, SIDE_UNIT = 8, HOPELESS_SWEEPS = 4096 };

static bool is_sandwich(const struct sitter *sitter)
{
    return sitter->chain->settings.values[PERFECT_METHOD].integer == PERFECT_SANDWICH;
}

static double speed(const struct settings *settings)
{
    (void)settings;
    return 0.5;
}

/* The pixels along the side of each of the four pictures. */
static int side_for(struct size room)
{
    const int most = LESSER(room.width * 11 / 40 - 1, room.height - CONTROL_ROWS - 3);
    return GREATER(most / SIDE_UNIT, 1) * SIDE_UNIT;
}

static void fit(struct settings *settings, struct size room, size_t members)
{
    (void)members;
    if (!settings->given[ISING_SIZE])
        settings_set(settings, ISING_SIZE, (union value){.size = {side_for(room), side_for(room)}});
}

static struct size picture_size(const struct lineup *lineup, struct size room)
{
    const int side = side_for(room);
    return (struct size){GREATER(2 * side + 2, 34),
                         (lineup->count > 1 ? side / 2 + 1 : side + 2) + 1};
}

static void draw_tile(struct canvas canvas, const char *title, const struct lattice *spins,
                      const struct lattice *undecided)
{
    canvas_cut_right(&canvas, 1);
    canvas_heading(&canvas, title, BOLD(COLOUR_PLAIN));
    if (!spins)
        return;
    const struct bitmap bitmap = bitmap_fit(canvas, lattice_size(spins), (struct viewport){0});
    bitmap_draw(&bitmap, spins, undecided, COLOUR_UNDECIDED);
}

static double undecided_now(const struct perfect_view *view)
{
    return view->attempts > 0 ? view->undecided_share[view->attempts - 1] : 1;
}

static void draw_progress(const struct perfect_view *view, struct canvas row)
{
    const struct text start = text_brief_count((double)view->start);
    if (view->finished)
        canvas_text(row, 1, 0, BOLD(COLOUR_GOOD),
                    text_of("met from -%s: exact", start.chars).chars);
    else
        canvas_text(row, 1, 0, INK(COLOUR_PLAIN),
                    text_of("from -%s: %.0f%% undecided%s", start.chars,
                            ceil(100 * undecided_now(view)),
                            view->start < 1000 ? text_of(" at %d", -(int)view->now).chars : "")
                        .chars);
}

static void draw(const struct sitter *sitter, struct stage *stage, struct canvas canvas)
{
    const struct perfect_view view = perfect_view(sitter->chain->state);
    stage->lattice = view.sample;
    draw_progress(&view, canvas_cut_bottom(&canvas, 1));
    if (*sitter->label.chars) {
        draw_tile(canvas, sitter->label.chars, view.lower, view.undecided);
        return;
    }
    const int half = canvas.area.width / 2;
    struct canvas top = canvas_cut_top(&canvas, canvas.area.height / 2);
    draw_tile(canvas_cut_left(&top, half), is_sandwich(sitter) ? "upper spins" : "upper bonds",
              view.upper, NULL);
    draw_tile(top, is_sandwich(sitter) ? "lower spins" : "lower bonds", view.lower, NULL);
    draw_tile(canvas_cut_left(&canvas, half), "undecided", view.undecided, view.undecided);
    draw_tile(canvas, "exact sample", view.sample, NULL);
}

static void draw_attempts(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct sitter *sitters = context;
    struct plot plot = plot_create("undecided at time 0", "sweeps back", "share");
    plot.x.logarithmic = true;
    plot.x.low = 0.8;
    plot.x.high = 80;
    plot.y.low = 0;
    plot.y.high = 1;
    bool hopeless = false;
    for (size_t i = 0; i < sitters->ensemble->lineup.count; i++) {
        const struct perfect_view view = perfect_view(sitters[i].chain->state);
        struct curve *curve =
            plot_add_curve(&plot, CURVE_JOINED, curve_colour(i), sitters[i].label.chars);
        for (size_t attempt = 0; attempt < view.attempts; attempt++) {
            const bool under_way = attempt + 1 == view.attempts && !view.finished;
            if (under_way)
                curve = plot_add_curve(&plot, CURVE_POINTS, curve_colour(i), "");
            curve_add(curve, (struct point){.x = ldexp((double)view.start,
                                                       (int)attempt + 1 - (int)view.attempts),
                                            .y = view.undecided_share[attempt],
                                            .doubtful = under_way});
        }
        plot.x.high = fmax(plot.x.high, 1.25 * (double)view.start);
        hopeless |=
            is_sandwich(&sitters[i]) && view.start > HOPELESS_SWEEPS && undecided_now(&view) > 0.5;
    }
    if (hopeless) {
        static const char why[] =
            "Below Tc the bounds stay in opposite phases for ages. Try method cluster.";
        const int rows = canvas_rows_needed(canvas, canvas.area.width, why);
        canvas_paragraphs(canvas_cut_bottom(&canvas, rows), BOLD(COLOUR_CAUTION), why);
    }
    stage_plot(stage, canvas, &plot);
}

const struct look perfect_look = {
    .model = &perfect_model,
    .traces = 1,
    .side_by_side = true,
    .rest = 1,
    .speed = speed,
    .fit = fit,
    .picture_size = picture_size,
    .draw = draw,
    .plot = draw_attempts,
};
