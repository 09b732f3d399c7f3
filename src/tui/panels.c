#include "tui/panels.h"

#include "base/memory.h"
#include "plot/charts.h"
#include "stats/diagnostics.h"

#include <math.h>

enum { LEAST_TRACE = 100, EXPORTED_POINTS = 512, LAGS = 48, LEAST_LEVELS = 5 };

static const char *series_name(const struct subject *subject)
{
    return subject->source ? subject->source : subject->name;
}

static uint64_t power_of_two_from(double least)
{
    return least > 1 ? UINT64_C(1) << (int)ceil(log2(least)) : 1;
}

/* What has happened since the averages began, and a little before. The ends are round, so that the
 * trace grows into its frame rather than sliding. */
static struct interval trace_window(const struct track *track)
{
    const double end = (double)history_end(track->history), since = (double)track->zeroed_at;
    const double start = fmax(since - fmax((end - since) / 2, 2 * LEAST_TRACE), 0);
    const double unit = round_up_125(fmax(end - start, LEAST_TRACE) / 4);
    const double low = floor(start / unit) * unit;
    return (struct interval){low, fmax(ceil(end / unit) * unit, low + LEAST_TRACE)};
}

static struct text trace_title(const struct subject *subject)
{
    const struct estimate *estimate = subject->tracks[0].estimate;
    struct text title = text_of("%s", series_name(subject));
    if (subject->track_count > 1 || subject->source || isnan(estimate->value))
        return title;
    text_append(&title, " %s", value_with_error(estimate->value, estimate->error).chars);
    if (!isnan(estimate->exact))
        text_append(&title, "  exact %s", text_rounded(estimate->exact, estimate->error).chars);
    return title;
}

static struct text thermalisation_note(const struct subject *subject, bool brief)
{
    const struct track *track = &subject->tracks[0];
    const struct estimate *estimate = track->estimate;
    if (estimate->verdict == VERDICT_DRIFTING)
        return text_of(" not thermalised ");
    if (estimate->plateau == NO_PLATEAU && estimate->discarded == 0)
        return text_of("%s", "");
    if (estimate->discarded == 0)
        return text_of(" no transient ");
    const char *claim = estimate->verdict == VERDICT_OK ? "thermalised at" : "discarded to";
    return text_of(" %s %s%s%s ", claim, brief ? "" : subject->step_name, brief ? "" : " ",
                   text_brief_count((double)(track->zeroed_at + estimate->discarded)).chars);
}

/* At the right of row y, which is the top or the bottom one, unless another corner is clearer. */
static void note_in_corner(const struct frame *frame, int y, struct style style, const char *note)
{
    const int other = frame->canvas.area.height - 1 - y;
    if (!frame_note(frame, AT_THE_RIGHT, y, style, note) &&
        !frame_note(frame, 0, other, style, note) &&
        !frame_note(frame, AT_THE_RIGHT, other, style, note))
        canvas_text_before(frame->canvas, frame->canvas.area.width, y, style, note);
}

void draw_trace(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct subject *subject = context;
    const struct interval window = trace_window(&subject->tracks[0]);
    const double points = stage->exporting ? EXPORTED_POINTS : LESSER(3 * canvas.area.width, 512);
    struct plot plot =
        plot_create(trace_title(subject).chars, subject->step_name, series_name(subject));
    plot.x.low = window.low;
    plot.x.high = window.high;
    for (size_t i = 0; i < subject->track_count; i++) {
        const struct track *track = &subject->tracks[i];
        struct excerpt excerpt;
        history_read(track->history, (uint64_t)window.low,
                     power_of_two_from((window.high - window.low) / fmax(points, 1)), &excerpt);
        struct curve *curve =
            plot_add_curve(&plot, CURVE_LINE, curve_colour(i), track->label.chars);
        for (size_t j = 0; j < excerpt.count; j++)
            curve_add(curve, (struct point){.x = (double)(excerpt.first + j * excerpt.stride + 1),
                                            .y = excerpt.values[j]});
        if (!subject->source)
            plot_add_rule(&plot,
                          (struct rule){.at = track->estimate->exact, .colour = COLOUR_EXACT});
        if (subject->transient) {
            plot.discarded_from = fmin(plot.discarded_from, (double)track->zeroed_at);
            plot.discarded_to =
                fmax(plot.discarded_to, (double)(track->zeroed_at + track->estimate->discarded));
        }
    }
    for (size_t i = 0; i < subject->mark_count; i++)
        if ((double)subject->marks[i] >= window.low)
            plot_add_rule(&plot,
                          (struct rule){true, (double)subject->marks[i], NULL, COLOUR_ACCENT});

    const struct frame frame = stage_plot(stage, canvas, &plot);
    if (subject->transient && subject->track_count == 1)
        note_in_corner(&frame, 0, INK(COLOUR_FAINT),
                       thermalisation_note(subject, canvas.area.width < 60).chars);
}

static struct text explain_verdict(const struct subject *subject, const struct estimate *estimate,
                                   bool brief)
{
    switch (estimate->verdict) {
    case VERDICT_FROZEN:
        return text_of("the series never changed%s",
                       brief ? "" : ", so it has no error to measure");
    case VERDICT_DRIFTING:
        return text_of("the mean is still moving%s", brief ? "" : ": not thermalised yet");
    case VERDICT_STUCK:
        return text_of("%s errors from the exact value%s",
                       text_brief_count(fabs(estimate_deviation(estimate))).chars,
                       brief ? "" : ": it has not been everywhere");
    case VERDICT_OK:
        return text_of("%s", brief ? "a plateau: trust the error"
                                   : "the curve has a plateau, so trust the error");
    case VERDICT_SHORT:
        break;
    }
    if (isnan(estimate->value) && estimate->kept >= FEWEST_FOR_VARIANCE)
        return text_of("not defined for these settings");
    if (!(estimate->steps_wanted > 0))
        return text_of("too few %ss so far", subject->step_name);
    return text_of("%s%s more %ss", brief ? "needs ~" : "the error is a lower bound; needs about ",
                   text_brief_count(round_up_125(estimate->steps_wanted)).chars,
                   subject->step_name);
}

static void draw_verdict(const struct subject *subject, struct canvas row)
{
    /* Of several chains, the one with the worst verdict speaks. */
    const struct track *track = &subject->tracks[0];
    for (size_t i = 1; i < subject->track_count; i++)
        if (subject->tracks[i].estimate->verdict < track->estimate->verdict)
            track = &subject->tracks[i];
    const enum verdict verdict = track->estimate->verdict;
    const int x = canvas_text(row, 1, 0, BOLD(verdict_colour(verdict)),
                              text_of("%s: ", verdict_name(verdict)).chars);
    struct text sentence = explain_verdict(subject, track->estimate, false);
    if (x + canvas_text_width(row, sentence.chars) > row.area.width)
        sentence = explain_verdict(subject, track->estimate, true);
    canvas_text(row, x, 0, INK(COLOUR_PLAIN), sentence.chars);
}

static struct text binning_title(const struct subject *subject, int width)
{
    const struct estimate *first = subject->tracks[0].estimate;
    struct text title = text_of("%s", subject->source ? "jackknife binning" : "binning");
    if (subject->source && width < 56)
        title = text_of("jackknife");
    if (width >= 70)
        text_append(&title, " of %s", subject->name);
    for (size_t i = 0; i < subject->track_count && subject->track_count <= 2; i++) {
        const struct estimate *estimate = subject->tracks[i].estimate;
        if (estimate->tau > 0)
            text_append(&title, "%s%s", i == 0 || !(first->tau > 0) ? "  τ " : " against ",
                        subject->track_count == 1
                            ? value_with_error(estimate->tau, estimate->tau_error).chars
                            : text_rounded(estimate->tau, estimate->tau_error).chars);
    }
    if (subject->track_count == 1 && first->tau > 0)
        text_append(&title, "  %s %s", text_brief_count((double)first->kept / first->tau).chars,
                    width < 56 ? "indep." : "independent");
    return title;
}

static void draw_errors(const struct frame *frame, const struct estimate *estimate)
{
    if (!(estimate->error > 0))
        return;
    const struct text naive = text_rounded(estimate->naive_error, estimate->naive_error);
    const struct text errors =
        text_of(" naive %s  true %s%s ", naive.chars, estimate->plateau == NO_PLATEAU ? "≥ " : "",
                text_rounded(estimate->error, estimate->error).chars);
    const int bottom = frame->canvas.area.height - 1;
    note_in_corner(frame, bottom, INK(COLOUR_PLAIN), errors.chars);
    frame_note(frame, 0, 0, INK(COLOUR_FAINT),
               frame->canvas.area.width < 70 ? "τ = 1+2Σρ"
                                             : "τ = 1 + 2Σρ(t), which is 1 if independent");
}

static void draw_binning(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct subject *subject = context;

    draw_verdict(subject, canvas_cut_bottom(&canvas, 1));

    struct plot plot = plot_create(binning_title(subject, canvas.area.width).chars, "bin", "error");
    for (size_t i = 0; i < subject->track_count; i++)
        chart_binning(&plot, subject->tracks[i].estimate, curve_colour(i),
                      subject->tracks[i].label.chars);
    /* The last two levels have so few bins that their error bars would set the scale. */
    for (size_t i = 0; i < plot.curve_count; i++)
        plot.curves[i].count =
            LESSER(plot.curves[i].count, GREATER(plot.curves[i].count, LEAST_LEVELS + 2) - 2);
    for (size_t i = 0; subject->track_count > 1 && i < plot.rule_count; i++)
        plot.rules[i].label = NULL;
    if (subject->tracks[0].estimate->level_count < LEAST_LEVELS)
        plot.x.high = 1.1 * (1 << (LEAST_LEVELS - 1));
    const struct frame frame = stage_plot(stage, canvas, &plot);
    if (subject->track_count == 1)
        draw_errors(&frame, subject->tracks[0].estimate);
}

static void add_autocorrelation(struct plot *plot, const struct track *track, enum colour colour)
{
    /* A slow chain is thinned, so that a few dozen lags span its decay. */
    const double tau = track->estimate->tau > 0 ? track->estimate->tau : 1;
    struct excerpt excerpt;
    history_read(track->history, track->zeroed_at + track->estimate->discarded,
                 power_of_two_from(2 * tau / LAGS), &excerpt);
    const size_t lags = LESSER(excerpt.count / 4, tau < 4 ? LAGS / 3 : LAGS);
    double rho[LAGS];
    autocorrelation(excerpt.values, excerpt.count, rho, lags);
    struct curve *curve = plot_add_curve(plot, CURVE_LINE, colour, track->label.chars);
    for (size_t lag = 0; lag < lags; lag++)
        curve_add(curve, (struct point){.x = (double)(lag * excerpt.stride), .y = rho[lag]});
}

static void draw_autocorrelation(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct subject *subject = context;
    struct plot plot = plot_create(
        text_of("autocorrelation ρ(t) of %s", series_name(subject)).chars, "lag", "ρ(t)");
    plot.x.low = 0;
    plot.y.high = 1;
    plot_add_rule(&plot, (struct rule){.at = 0, .colour = COLOUR_FAINT});
    for (size_t i = 0; i < subject->track_count; i++)
        add_autocorrelation(&plot, &subject->tracks[i], curve_colour(i));
    stage_plot(stage, canvas, &plot);
}

uint64_t panels_add_histogram(struct plot *plot, const struct track *track, struct interval range,
                              struct canvas canvas, enum curve_style style, enum colour colour)
{
    uint64_t count;
    const struct histogram *histogram = history_histogram(
        track->history, track->zeroed_at + track->estimate->discarded, track->spacing, &count);
    const double bars = fmin(8 + 2 * sqrt((double)count), GREATER(canvas.area.width - 7, 8));
    chart_histogram(plot, histogram, range, (size_t)bars, style, colour, track->label.chars);
    return count;
}

void draw_histogram(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct subject *subject = context;
    struct plot plot = plot_create("", "", "density");
    uint64_t count = 0;
    for (size_t i = 0; i < subject->track_count; i++) {
        const struct track *track = &subject->tracks[i];
        count = panels_add_histogram(&plot, track, (struct interval){-INFINITY, INFINITY}, canvas,
                                     subject->track_count > 1 ? CURVE_LINE : CURVE_BARS,
                                     curve_colour(i));
        if (!subject->source)
            plot_add_rule(&plot, (struct rule){true, track->estimate->exact, NULL, COLOUR_EXACT});
    }
    plot.title = text_of("histogram of %s, %s", series_name(subject),
                         text_counted((double)count, subject->step_name).chars);
    plot.x.label = text_of("%s", stage->exporting ? series_name(subject) : "");
    stage_plot(stage, canvas, &plot);
}

enum view panels_next_view(enum view view)
{
    return view == VIEW_HISTOGRAM         ? VIEW_BINNING
           : view == VIEW_AUTOCORRELATION ? VIEW_HISTOGRAM
                                          : VIEW_AUTOCORRELATION;
}

void panels_add_views(struct dashboard *dashboard, const struct subject *subject, enum view first,
                      bool all)
{
    static panel_draw *const draws[VIEW_COUNT] = {
        [VIEW_DEFAULT] = draw_binning,
        [VIEW_BINNING] = draw_binning,
        [VIEW_AUTOCORRELATION] = draw_autocorrelation,
        [VIEW_HISTOGRAM] = draw_histogram,
        [VIEW_TAU] = draw_binning,
    };
    dashboard_insert(dashboard, 1, (struct panel){draws[first], subject, false});
    for (enum view view = panels_next_view(first); all && draws[view] != draws[first];
         view = panels_next_view(view))
        dashboard_add(dashboard, (struct panel){draws[view], subject, false});
}
