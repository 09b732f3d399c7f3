/* The walkers of one sample against time, and the histogram of all the samples. Samples come faster
 * than they can be watched, so the picture tells one of them while the chain runs on. */
#include "model/cftp.h"
#include "base/memory.h"
#include "plot/dots.h"
#include "stats/diagnostics.h"
#include "tui/scenes/look.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A live test is looked at again and again, so it needs a stricter level than usual. */
static const double BIASED_BELOW = 1e-4;
static const double RESTART_SECONDS = 0.35, SAMPLE_SECONDS = 1.5;

enum { LEAST_WINDOW = 64, LONGEST_WINDOW = STORY_CAPACITY / 2, TEXT_ROWS = 2 };

struct memory {
    struct story *story;
    uint64_t sample; /* that it tells */
    double ticks_due, waited;
};

static enum cftp_method method_of(const struct sitter *sitter)
{
    return (enum cftp_method)sitter->chain->settings.values[CFTP_METHOD].integer;
}

static int states_of(const struct sitter *sitter)
{
    return sitter->chain->settings.values[CFTP_STATES].integer;
}

static bool bounces(const struct sitter *sitter)
{
    return sitter->chain->settings.values[CFTP_WALLS].integer == CFTP_BOUNCE;
}

static bool shares_coins(const struct sitter *sitter)
{
    return method_of(sitter) != CFTP_INDEPENDENT && method_of(sitter) != CFTP_MERGE;
}

static bool reuses_coins(const struct sitter *sitter)
{
    return method_of(sitter) == CFTP_PAST || method_of(sitter) == CFTP_IMPATIENT;
}

static void forget(void *context)
{
    const struct memory *memory = context;
    if (memory->story)
        story_destroy(memory->story);
}

static void tell_next(const struct sitter *sitter)
{
    struct memory *memory = sitter->memory;
    forget(memory);
    *memory = (struct memory){.story = story_create(sitter->chain->state),
                              .sample = sitter->chain->steps};
}

static struct story_view view_of(const struct sitter *sitter)
{
    const struct memory *memory = sitter->memory;
    if (!memory->story)
        tell_next(sitter);
    return story_view(memory->story);
}

static void animate(const struct sitter *sitter, double seconds)
{
    struct memory *memory = sitter->memory;
    const struct story_view view = view_of(sitter);
    if (view.event != STORY_RUNNING) {
        memory->waited += seconds;
        if (memory->waited < (view.event == STORY_SAMPLE ? SAMPLE_SECONDS : RESTART_SECONDS))
            return;
        if (view.event == STORY_SAMPLE)
            tell_next(sitter);
        memory->waited = 0;
        story_tick(memory->story);
        return;
    }
    const double span = view.start < 0 ? (double)-view.start : (double)view.now / 2;
    memory->ticks_due += seconds * CLAMP(0.8 * span, 20, 400);
    for (; memory->ticks_due >= 1; memory->ticks_due--)
        if (story_view(memory->story).event == STORY_RUNNING)
            story_tick(memory->story);
}

/* At this pace the story is the chain: its sample is counted when it has been told. */
static bool move(const struct sitter *sitter, struct error *error)
{
    const struct memory *memory = sitter->memory;
    if (!memory->story || memory->sample != sitter->chain->steps)
        tell_next(sitter);
    story_tick(memory->story);
    return story_view(memory->story).event != STORY_SAMPLE ||
           chain_run(sitter->member->chain, memory->sample + 1, INFINITY, error);
}

static struct interval window_of(const struct story_view *view)
{
    if (view->start < 0 && -view->start <= LONGEST_WINDOW)
        return (struct interval){(double)view->start, 0};
    const double now = (double)view->now, elapsed = now - (double)view->start;
    const double span = CLAMP(exp2(ceil(log2(elapsed + 1))), LEAST_WINDOW, LONGEST_WINDOW);
    const double low = elapsed < span ? (double)view->start : now - span;
    return (struct interval){low, low + span};
}

static bool all_met(const struct story_tick *tick, int states)
{
    return memcmp(tick->walkers, tick->walkers + 1, states - 1) == 0;
}

static int64_t time_of(const struct story_view *view, size_t tick)
{
    return view->now - (int64_t)(view->length - 1 - tick);
}

static enum colour coin_colour(const struct sitter *sitter, const struct story_view *view,
                               size_t tick)
{
    const bool reused =
        reuses_coins(sitter) && view->attempt > 1 && time_of(view, tick) > view->start / 2;
    return reused ? COLOUR_SECOND : COLOUR_FIRST;
}

static enum colour colour_of(const struct sitter *sitter, const struct story_view *view,
                             size_t tick, int walker)
{
    if (all_met(&view->ticks[tick], states_of(sitter)))
        return COLOUR_GOOD;
    if (bounces(sitter))
        return walker % 2 ? COLOUR_FOURTH : COLOUR_FIRST;
    /* The two that enclose the rest stand out. */
    if (shares_coins(sitter) && walker > 0 && walker < states_of(sitter) - 1)
        return COLOUR_FAINT;
    return coin_colour(sitter, view, tick);
}

/* Whether its line is over, because it has joined one that goes on. */
static bool has_joined(const struct sitter *sitter, const uint8_t *places, int walker)
{
    const int top = states_of(sitter) - 1;
    if (method_of(sitter) == CFTP_INDEPENDENT || walker == 0)
        return false;
    return walker == top ? places[top] == places[0]
                         : places[walker] == places[top] || memchr(places, places[walker], walker);
}

static void add_walker(struct plot *plot, const struct sitter *sitter,
                       const struct story_view *view, int walker, size_t stride)
{
    struct curve *curve = NULL;
    size_t tick = (size_t)fmax(plot->x.low - (double)time_of(view, 0), 0);
    for (;; tick = LESSER(tick + stride, view->length - 1)) {
        const uint8_t *places = view->ticks[tick].walkers;
        const struct point point = {.x = (double)time_of(view, tick), .y = places[walker]};
        const enum colour colour = colour_of(sitter, view, tick, walker);
        if (curve && curve->colour != colour)
            curve_add(curve, point);
        if (!curve || curve->colour != colour)
            curve = plot_add_curve(plot, CURVE_LINE, colour, "");
        curve_add(curve, point);
        if (tick + 1 == view->length || has_joined(sitter, places, walker))
            return;
    }
}

static void draw_coins(const struct sitter *sitter, const struct story_view *view,
                       const struct frame *frame, struct canvas row)
{
    const struct canvas gutter = canvas_cut_left(&row, frame->canvas.area.x - row.area.x);
    canvas_text(gutter, 0, 0, INK(COLOUR_FAINT), "coins");
    for (size_t tick = 1; tick < view->length; tick++)
        if (view->ticks[tick].coin)
            canvas_put(row, frame_column(frame, (double)time_of(view, tick) - 0.5), 0,
                       view->ticks[tick].coin > 0 ? L'↑' : L'↓',
                       INK(coin_colour(sitter, view, tick)));
}

static struct text narration(const struct sitter *sitter, const struct story_view *view)
{
    const enum cftp_method method = method_of(sitter);
    if (bounces(sitter))
        return text_of("Every step swaps odd and even, so odd and even starts never meet.");
    if (method == CFTP_INDEPENDENT)
        return text_of("Each has its own coins: they meet and part again, so there is no sample.");
    if (view->event == STORY_SAMPLE)
        return text_of("All have met. The sample at time %d is %d.", (int)view->now,
                       view->ticks[view->length - 1].walkers[0]);
    if (view->event == STORY_DROPPED)
        return text_of("Not met after %d steps: this run is dropped.", CFTP_IMPATIENT_LIMIT);
    if (view->start >= 0)
        return text_of("%d walkers are still apart.", view->distinct);
    const char *coins = reuses_coins(sitter) ? "the same coins again from" : "new coins, even from";
    if (view->attempt == 1)
        return text_of("Start one step back.");
    return text_of("Not met, so twice as far back, with %s %d on.", coins, (int)(view->start / 2));
}

static void draw(const struct sitter *sitter, struct stage *stage, struct canvas canvas)
{
    const struct story_view view = view_of(sitter);
    const bool roomy = canvas.area.height > 12;
    struct canvas words = canvas_cut_bottom(&canvas, roomy ? TEXT_ROWS : 0);
    canvas_cut_left(&words, 1);
    canvas_paragraphs(words, view.event == STORY_SAMPLE ? BOLD(COLOUR_GOOD) : INK(COLOUR_PLAIN),
                      narration(sitter, &view).chars);
    const struct canvas coins = canvas_cut_bottom(&canvas, roomy && shares_coins(sitter));

    struct text title = text_of("%s%d walkers", sitter_title(sitter).chars, states_of(sitter));
    if (view.start < 0)
        text_append(&title, " from time %lld", (long long)view.start);
    struct plot plot = plot_create(title.chars, "time", "state");
    const struct interval window = window_of(&view);
    plot.x.low = window.low;
    plot.x.high = window.high;
    plot.y.low = 0;
    plot.y.high = states_of(sitter) - 1;
    const double dots =
        stage->exporting ? LONGEST_WINDOW : GREATER(canvas.area.width * DOTS_ACROSS / 2, 1);
    const size_t stride = (size_t)ceil((window.high - window.low) / dots);
    for (int i = 1; i <= states_of(sitter); i++) /* the outer two last, to lie on top */
        add_walker(&plot, sitter, &view, i % states_of(sitter), stride);
    const struct frame frame = stage_plot(stage, canvas, &plot);
    draw_coins(sitter, &view, &frame, coins);
    if (view.event == STORY_SAMPLE)
        canvas_put(frame.canvas, frame_column(&frame, (double)view.now),
                   frame_row(&frame, view.ticks[view.length - 1].walkers[0]), L'●',
                   BOLD(COLOUR_GOOD));
}

static void draw_judgement(const struct sitter *sitter, struct canvas row)
{
    const struct chi_squared test =
        chi_squared_uniform(cftp_counts(sitter->chain->state), states_of(sitter));
    const bool biased = test.p_value < BIASED_BELOW;
    if (isnan(test.p_value)) {
        canvas_text(row, 1, 0, INK(COLOUR_CAUTION), "χ²: too few samples yet");
        return;
    }
    const int x = canvas_text(
        row, 1, 0, BOLD(biased ? COLOUR_BAD : COLOUR_GOOD),
        text_of("%s%s ", sitter_title(sitter).chars, biased ? "biased" : "uniform").chars);
    canvas_text(row, x, 0, INK(COLOUR_PLAIN),
                text_of(" χ² %.*f  p %s", test.statistic < 100, test.statistic,
                        biased ? "< 0.0001" : text_of("%.2g", test.p_value).chars)
                    .chars);
}

static void draw_samples(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct sitter *sitters = context;
    const size_t count = sitters->ensemble->lineup.count;
    const int states = states_of(sitters);
    struct plot plot =
        plot_create(text_of("%s against 1/%d",
                            text_counted((double)sitters->chain->steps, "sample").chars, states)
                        .chars,
                    "state", "share");
    plot.y.low = 0;
    plot.y.high = 2.0 / states;
    plot.x.low = plot.x.high = -0.5;
    for (size_t i = 0; i < count; i++) {
        const struct sitter *sitter = &sitters[i];
        draw_judgement(&sitters[count - 1 - i], canvas_cut_bottom(&canvas, 1));
        struct curve *curve =
            plot_add_curve(&plot, count > 1 ? CURVE_LINE : CURVE_BARS, curve_colour(i), "");
        for (int state = 0; state < states_of(sitter); state++) {
            const double share = (double)cftp_counts(sitter->chain->state)[state] /
                                 fmax((double)sitter->chain->steps, 1);
            curve_add(curve, (struct point){.x = state, .y = share});
            plot.y.high = share > plot.y.high ? NAN : plot.y.high;
        }
        plot.x.high = fmax(plot.x.high, states_of(sitter) - 0.5);
    }
    plot_add_rule(&plot, (struct rule){.at = 1.0 / states, .colour = COLOUR_EXACT});
    stage_plot(stage, canvas, &plot);
}

static double speed(const struct settings *settings)
{
    (void)settings;
    return 100;
}

static struct size picture_size(const struct lineup *lineup, struct size room)
{
    (void)lineup;
    return (struct size){room.width < 72 ? room.width : room.width / 2 - 1, room.height - 3};
}

const struct look cftp_look = {
    .model = &cftp_model,
    .rest = 1,
    .memory_size = sizeof(struct memory),
    .speed = speed,
    .picture_size = picture_size,
    .draw = draw,
    .plot = draw_samples,
    .animate = animate,
    .move = move,
    .forget = forget,
};
