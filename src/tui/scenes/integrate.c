/* The methods racing at equal cost: each one's error band round the exact value, on one scale. */
#include "model/integrate.h"
#include "base/memory.h"
#include "tui/scenes/look.h"

#include <math.h>

/* The estimate is noted each time the count has grown by this factor, which is enough for 2^64. */
static const double GROWTH = 1.06;
enum { MOST_POINTS = 768, FIRST_COUNT = 16, DECADES_SHOWN = 2 };

struct memory {
    struct point points[MOST_POINTS]; /* the estimate against the evaluations */
    size_t count;
    uint64_t zeroed_at;
};

static const struct estimate *integral_of(const struct member *member)
{
    return &member->estimates[INTEGRATE_INTEGRAL];
}

static void note_estimate(const struct sitter *sitter)
{
    struct memory *memory = sitter->memory;
    const struct estimate *estimate = integral_of(sitter->member);
    if (memory->zeroed_at != sitter->chain->zeroed_at)
        memory->count = 0;
    memory->zeroed_at = sitter->chain->zeroed_at;
    const double next = memory->count ? GROWTH * memory->points[memory->count - 1].x : FIRST_COUNT;
    if ((double)estimate->kept >= next && memory->count < MOST_POINTS)
        memory->points[memory->count++] = (struct point){
            .x = (double)estimate->kept, .y = estimate->value, .error = estimate->error};
}

/* The plain method, or else the first member. */
static const struct member *yardstick_of(const struct ensemble *ensemble)
{
    const struct member *found = &ensemble->members[0];
    for (size_t i = 1; i < ensemble->lineup.count; i++)
        if (ensemble->members[i].chain->settings.values[INTEGRATE_METHOD].integer ==
            INTEGRATE_PLAIN)
            found = &ensemble->members[i];
    return found;
}

static struct text title_of(const struct sitter *sitter, const struct member *yardstick)
{
    const bool racing = sitter->ensemble->lineup.varied == INTEGRATE_METHOD;
    const double ratio = pow(integral_of(yardstick)->error / integral_of(sitter->member)->error, 2);
    if (!racing || sitter->member == yardstick || !isfinite(ratio))
        return sitter->label;
    return text_of("%s  variance ÷ %s", sitter->label.chars,
                   ratio < 10 ? text_of("%.2g", ratio).chars : text_brief_count(ratio).chars);
}

static void draw(const struct sitter *sitter, struct stage *stage, struct canvas canvas)
{
    note_estimate(sitter);
    const struct memory *memory = sitter->memory;
    const struct member *yardstick = yardstick_of(sitter->ensemble);
    const struct estimate *own = integral_of(sitter->member);
    const struct estimate *widest =
        sitter->ensemble->lineup.varied == INTEGRATE_METHOD ? integral_of(yardstick) : own;

    struct plot plot = plot_create(title_of(sitter, yardstick).chars, "n", "estimate − exact");
    plot.x.logarithmic = true;
    plot.x.shared = sitter->index + 1 < sitter->ensemble->lineup.count;
    plot.x.high = round_up_125(fmax((double)own->kept, FIRST_COUNT * pow(10, DECADES_SHOWN)));
    plot.x.low = plot.x.high / pow(10, DECADES_SHOWN);
    const double reach = 0.6 * widest->naive_error * sqrt((double)widest->kept / plot.x.low);
    plot.y.high = reach > 0 ? round_up_125(reach) : 1;
    plot.y.low = -plot.y.high;
    struct curve *band = plot_add_curve(&plot, CURVE_BAND, curve_colour(sitter->index), "");
    for (size_t i = 0; i < memory->count; i++) {
        struct point point = memory->points[i];
        point.y -= own->exact;
        curve_add(band, point);
    }
    plot_add_rule(&plot, (struct rule){.at = 0, .colour = COLOUR_EXACT});
    stage_plot(stage, canvas, &plot);
}

static void draw_errors(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct sitter *sitters = context;
    struct plot plot = plot_create("error against evaluations", "n", "error");
    plot.x.logarithmic = plot.y.logarithmic = true;
    for (size_t i = 0; i < sitters->ensemble->lineup.count; i++) {
        const struct memory *memory = sitters[i].memory;
        struct curve *curve =
            plot_add_curve(&plot, CURVE_LINE, curve_colour(i), sitters[i].label.chars);
        for (size_t j = 0; j < memory->count; j++)
            curve_add(curve,
                      (struct point){.x = memory->points[j].x, .y = memory->points[j].error});
    }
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
    return (struct size){room.width < 64 ? room.width : GREATER(room.width * 9 / 20 - 2, 34),
                         room.height - 3};
}

const struct look integrate_look = {
    .model = &integrate_model,
    .race = "method",
    .memory_size = sizeof(struct memory),
    .speed = speed,
    .picture_size = picture_size,
    .draw = draw,
    .plot = draw_errors,
};
