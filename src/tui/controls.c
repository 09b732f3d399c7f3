#include "tui/controls.h"

#include "base/memory.h"
#include "tui/slider.h"

#include <math.h>

enum { COLUMN_WIDTH = 40, TRACK_START = 9, CHOICE_START = 12, VALUE_WIDTH = 7 };

static size_t visible(const struct controls *controls, size_t *parameters)
{
    const struct model *model = controls->settings.model;
    size_t count = 0;
    for (size_t i = 0; model && i < model->parameter_count; i++) {
        const size_t parameter = (controls->first + i) % model->parameter_count;
        if (settings_applies(&controls->settings, parameter) || parameter == controls->chosen)
            parameters[count++] = parameter;
    }
    return count;
}

static size_t chosen_row(const struct controls *controls, const size_t *parameters, size_t count)
{
    size_t row = 0;
    while (row + 1 < count && parameters[row] != controls->chosen)
        row++;
    return row;
}

struct controls controls_of(const struct settings *settings)
{
    struct controls controls = {.settings = *settings};
    for (size_t i = settings->model->parameter_count; i > 0; i--)
        if (settings->model->parameters[i - 1].kind == PARAMETER_REAL)
            controls.first = controls.chosen = i - 1;
    return controls;
}

bool controls_listed(const struct controls *controls, size_t parameter)
{
    return controls->grid && controls->grid->lists[parameter].count > 1;
}

void controls_choose(struct controls *controls, int direction)
{
    size_t parameters[MAX_PARAMETERS];
    const size_t count = visible(controls, parameters);
    if (count > 0)
        controls->chosen =
            parameters[(chosen_row(controls, parameters, count) + count + direction) % count];
}

/* A list's entry may stand for the landmark. */
static union value list_value(const struct controls *controls, size_t parameter, size_t position)
{
    union value value = controls->grid->lists[parameter].values[position];
    if (controls->settings.model->parameters[parameter].kind == PARAMETER_REAL && isnan(value.real))
        value.real = settings_landmark(&controls->settings, parameter);
    return value;
}

static int list_position(const struct controls *controls, size_t parameter)
{
    size_t position = controls->grid->lists[parameter].count - 1;
    while (position > 0 && !parameter_equal(&controls->settings.model->parameters[parameter],
                                            controls->settings.values[parameter],
                                            list_value(controls, parameter, position)))
        position--;
    return (int)position;
}

static int list_last(const struct controls *controls, size_t parameter)
{
    return (int)controls->grid->lists[parameter].count - 1;
}

union value controls_nudged(const struct controls *controls, int steps)
{
    const size_t chosen = controls->chosen;
    if (controls_listed(controls, chosen)) {
        const int position = list_position(controls, chosen) + steps;
        return list_value(controls, chosen, CLAMP(position, 0, list_last(controls, chosen)));
    }
    const struct slider slider = slider_of(&controls->settings, chosen);
    return slider_nudge(&slider, controls->settings.values[chosen], steps);
}

union value controls_dragged(const struct controls *controls, double share)
{
    const size_t chosen = controls->chosen;
    if (controls_listed(controls, chosen))
        return list_value(controls, chosen,
                          lround(CLAMP(share, 0, 1) * list_last(controls, chosen)));
    const struct slider slider = slider_of(&controls->settings, chosen);
    return slider_value_at(&slider, share);
}

static int column_count(int width)
{
    return GREATER(width / COLUMN_WIDTH, 1);
}

int controls_rows(const struct controls *controls, int width)
{
    size_t parameters[MAX_PARAMETERS];
    return ((int)visible(controls, parameters) + column_count(width) - 1) / column_count(width);
}

static int place_on(struct canvas track, double share)
{
    return (int)lround(share * (track.area.width - 1));
}

static void draw_track(const struct controls *controls, size_t parameter, struct canvas track,
                       struct style style)
{
    const struct slider slider = slider_of(&controls->settings, parameter);
    const double number =
        parameter_to_number(slider.parameter, controls->settings.values[parameter]);
    const bool listed = controls_listed(controls, parameter);
    const int knob = place_on(track, listed ? (double)list_position(controls, parameter) /
                                                  list_last(controls, parameter)
                                            : slider_share(&slider, number));
    for (int x = 0; x < track.area.width; x++)
        canvas_put(track, x, 0,
                   listed     ? L'·'
                   : x < knob ? L'━'
                              : L'─',
                   x < knob ? style : INK(COLOUR_FAINT));
    if (!listed && slider.range.low < 0)
        canvas_put(track, place_on(track, slider_share(&slider, 0)), 0, L'┿', INK(COLOUR_FAINT));
    if (!listed && slider.landmark <= slider.range.high) {
        const int mark = place_on(track, slider_share(&slider, slider.landmark));
        const int name = knob > mark && knob <= mark + 2 ? mark - 2 : mark + 1;
        canvas_put(track, mark, 0, L'┿', INK(COLOUR_EXACT));
        canvas_text(track, name, 0, INK(COLOUR_EXACT),
                    text_of("%sc", slider.parameter->label).chars);
    }
    canvas_put(track, knob, 0, L'●', style);
}

static void draw_control(const struct controls *controls, size_t parameter, struct stage *stage,
                         struct canvas row)
{
    const struct parameter *described = &controls->settings.model->parameters[parameter];
    const struct text value = slider_format(described, controls->settings.values[parameter]);
    const bool chosen = parameter == controls->chosen;
    const struct style style = chosen ? BOLD(COLOUR_ACCENT) : INK(COLOUR_PLAIN);
    stage_add_spot(stage, SPOT_CONTROL, parameter, row);
    canvas_put(row, 0, 0, chosen ? L'▸' : L' ', style);
    const int label_end = canvas_text(row, 2, 0, style, described->label);
    canvas_cut_left(
        &row,
        GREATER(label_end + 1, described->kind == PARAMETER_CHOICE ? CHOICE_START : TRACK_START));

    if (described->kind == PARAMETER_CHOICE) {
        const int end = canvas_text(row, 0, 0, style, text_of("‹ %s ›", value.chars).chars);
        stage_add_spot(stage, SPOT_LESS, parameter, canvas_cut_left(&row, 2));
        stage_add_spot(stage, SPOT_MORE, parameter, canvas_cut_left(&row, end - 2));
        return;
    }
    canvas_text_before(row, row.area.width, 0, style, value.chars);
    canvas_cut_right(&row, GREATER(canvas_text_width(row, value.chars) + 1, VALUE_WIDTH));
    stage_add_spot(stage, SPOT_SLIDER, parameter, row);
    draw_track(controls, parameter, row, style);
}

void controls_draw(const struct controls *controls, struct stage *stage, struct canvas canvas)
{
    size_t parameters[MAX_PARAMETERS] = {0};
    const int count = (int)visible(controls, parameters), rows = canvas.area.height;
    const int columns = rows >= count || rows == 1 ? 1 : column_count(canvas.area.width);
    const int shown = LESSER(count, rows * columns);
    const int top = CLAMP((int)chosen_row(controls, parameters, count) - shown + 1, 0, count);
    if (shown < count) {
        const struct canvas margin = canvas_cut_right(&canvas, 3);
        if (top > 0)
            canvas_text(margin, 1, 0, INK(COLOUR_FAINT), text_of("↑%d", top).chars);
        if (top + shown < count)
            canvas_text(margin, 1, rows - 1, INK(COLOUR_FAINT),
                        text_of("↓%d", count - top - shown).chars);
    }
    const int width = (canvas.area.width + 2) / columns;
    for (int i = 0; i < shown; i++)
        draw_control(controls, parameters[top + i], stage,
                     canvas_part(canvas, (struct rect){i / rows * width, i % rows, width - 2, 1}));
}
