#include "tui/scenes/scan.h"

#include "base/clock.h"
#include "base/memory.h"
#include "engine/survey.h"
#include "plot/charts.h"
#include "tui/slider.h"

#include <math.h>
#include <stdlib.h>

static const double REDRAW_SECONDS = 0.2, EXACT_SECONDS = 0.001;

enum { SCAN_POINTS = 21, SCAN_SIZES = 5, SIDE_PLOTS = 6 };

struct live_scan {
    struct survey *survey;
    struct scan_chart *chart;
    struct observable observables[MAX_OBSERVABLES];
    uint64_t goal;
    double next_redraw;
    bool finished;
};

/* One plot of the scan. */
struct aspect {
    const struct scene *scene;
    size_t item;
    bool tau;
};

static const struct grid *grid_of(const struct scene *scene)
{
    return &((const struct live_scan *)scene->self)->survey->setup.grid;
}

/* The combination that the controls point at, or the nearest. */
static size_t cursor_of(const struct scene *scene, const struct settings *wanted)
{
    const struct survey *survey = ((const struct live_scan *)scene->self)->survey;
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < survey->count; i++) {
        const struct settings *settings = &survey->outcomes[i].combination.settings;
        double distance = 0;
        for (size_t j = 0; j < wanted->model->parameter_count; j++) {
            const struct parameter *parameter = &wanted->model->parameters[j];
            if (controls_listed(&scene->controls, j) &&
                !parameter_equal(parameter, settings->values[j], wanted->values[j]))
                distance += 1e-300 + fabs(parameter_to_number(parameter, settings->values[j]) -
                                          parameter_to_number(parameter, wanted->values[j]));
        }
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static const struct outcome *chosen_outcome(const struct scene *scene)
{
    const struct live_scan *scan = scene->self;
    return &scan->survey->outcomes[cursor_of(scene, &scene->controls.settings)];
}

static void point_at(struct scene *scene, const struct settings *wanted)
{
    struct live_scan *scan = scene->self;
    const struct settings settings =
        scan->survey->outcomes[cursor_of(scene, wanted)].combination.settings;
    scene->controls.settings = settings;
    scene->item_count = settings.model->observables(&settings, scan->observables);
    while (scan->observables[scene->item_count - 1].hidden)
        scene->item_count--;
    scene->item = LESSER(scene->item, scene->item_count - 1);
}

static void clear(struct live_scan *scan)
{
    if (scan->chart)
        scan_chart_destroy(scan->chart);
    survey_destroy(scan->survey);
}

static bool start(struct scene *scene, const struct setup *setup, struct error *error)
{
    struct live_scan *scan = scene->self;
    struct survey *survey = survey_create(setup, error);
    if (!survey)
        return false;
    scene->pace.paused &= !scan->finished;
    clear(scan);
    *scan = (struct live_scan){.survey = survey, .chart = scan_chart_create(&survey->setup.grid)};
    scene->controls.grid = &survey->setup.grid;
    point_at(scene, &scene->controls.settings);
    return true;
}

static struct setup setup_of(const struct scene *scene)
{
    const struct live_scan *scan = scene->self;
    struct setup setup = scan->survey->setup;
    setup.grid = grid_copy(&setup.grid);
    setup.grid.use = USE_LIVE;
    setup.view = scene->view;
    setup.speed = isinf(scene->pace.speed) ? 0 : scene->pace.speed;
    setup_show(&setup, scan->observables[scene->item].name);
    return setup;
}

static bool change(struct scene *scene, const struct settings *settings, size_t parameter,
                   struct error *error)
{
    if (controls_listed(&scene->controls, parameter)) {
        point_at(scene, settings);
        return true;
    }
    struct setup setup = setup_of(scene);
    grid_set(&setup.grid, parameter, &settings->values[parameter], 1);
    const bool started = start(scene, &setup, error);
    setup_free(&setup);
    return started;
}

static bool restart(struct scene *scene, struct error *error)
{
    struct setup setup = setup_of(scene);
    for (size_t i = 0; i < setup.grid.seed_count; i++)
        setup.grid.seeds[i] += setup.grid.seed_count;
    const bool started = start(scene, &setup, error);
    setup_free(&setup);
    return started;
}

static bool act(struct scene *scene, enum action action, struct error *error)
{
    struct live_scan *scan = scene->self;
    if (action == ACTION_VIEW) {
        scene->view = scene->view == VIEW_TAU ? VIEW_BINNING : VIEW_TAU;
    } else if (action == ACTION_ZERO) {
        survey_zero(scan->survey);
        scene->pace.paused &= !scan->finished;
    } else if (action == ACTION_STEP) {
        scene->pace.paused = true;
        return scan->finished ||
               survey_run(scan->survey, survey_steps(scan->survey) + 1, clock_now() + 0.02, error);
    } else if (action == ACTION_SWING) {
        return refuse(error, "a moves a live simulation's slider; Enter opens one");
    }
    return action != ACTION_RESTART || restart(scene, error);
}

static struct progress run(struct scene *scene, double seconds, double deadline,
                           struct error *error)
{
    struct live_scan *scan = scene->self;
    if (scene->pace.paused)
        return (struct progress){.waiting = true, .watched = NO_DESCRIPTOR};
    scan->survey->endless |= scan->finished;
    scan->goal = pace_goal(&scene->pace, survey_steps(scan->survey), scan->goal, seconds);
    const bool fine = survey_run(scan->survey, scan->goal, deadline, error);
    const uint64_t steps = survey_steps(scan->survey);
    scene->pace.paused = scan->finished = steps == UINT64_MAX;

    const bool changed = scan->finished || deadline >= scan->next_redraw;
    if (changed)
        scan->next_redraw = deadline + REDRAW_SECONDS;
    return (struct progress){
        .changed = changed, .busy = fine && steps < scan->goal, .watched = NO_DESCRIPTOR};
}

static struct scene *open_point(const struct scene *scene, struct size room, struct error *error)
{
    const struct live_scan *scan = scene->self;
    struct combination point = chosen_outcome(scene)->combination;
    const int size = settings_find(point.settings.model, "size");
    if (size != NO_PARAMETER)
        point.settings.given[size] = true; /* and not fitted to the screen */
    point.settings.use = USE_LIVE;
    struct setup setup = setup_default(grid_single(&point.settings, point.seed));
    setup_show(&setup, scan->observables[scene->item].name);
    struct scene *opened = scene_open(&setup, room, error);
    setup_free(&setup);
    return opened;
}

static void draw_aspect(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct aspect *aspect = context;
    const struct scene *scene = aspect->scene;
    const struct live_scan *scan = scene->self;
    struct plot plot =
        scan_chart_plot(scan->chart, scan->survey->outcomes, scan->observables[aspect->item].name,
                        aspect->tau, stage->exporting ? 20 * EXACT_SECONDS : EXACT_SECONDS);
    const struct frame frame = stage_plot(stage, canvas, &plot);

    const int axis = grid_axis(grid_of(scene));
    const struct outcome *outcome = chosen_outcome(scene);
    const struct result *result = outcome_find(outcome, scan->observables[aspect->item].name);
    const struct settings *settings = &scene->controls.settings;
    if (axis != NO_PARAMETER && result)
        canvas_put(frame.canvas,
                   frame_column(&frame, parameter_to_number(&settings->model->parameters[axis],
                                                            settings->values[axis])),
                   frame_row(&frame, aspect->tau ? outcome->work * result->tau : result->value),
                   L'●', (struct style){.ink = COLOUR_ACCENT, .flags = CELL_BOLD | CELL_REVERSE});
}

/* Names the point with the least tau in work, among those whose tau can be trusted. */
static void add_best(const struct scene *scene, struct table *table)
{
    const struct live_scan *scan = scene->self;
    const int axis = grid_axis(grid_of(scene));
    const struct outcome *best = NULL;
    const struct result *least = NULL;
    for (size_t i = 0; axis != NO_PARAMETER && i < scan->survey->count; i++) {
        const struct outcome *outcome = &scan->survey->outcomes[i];
        const struct result *result = outcome_find(outcome, scan->observables[scene->item].name);
        if (result && result->verdict == VERDICT_OK &&
            (!best || outcome->work * result->tau < best->work * least->tau)) {
            best = outcome;
            least = result;
        }
    }
    if (!best || !grid_of(scene)->model->parameters[axis].technique)
        return;
    table->first_note_vital = true;
    table_add_note(
        table, COLOUR_GOOD,
        text_of("best %s, with τ %s",
                slider_caption(&grid_of(scene)->model->parameters[axis],
                               best->combination.settings.values[axis])
                    .chars,
                value_with_error(best->work * least->tau, best->work * least->tau_error).chars));
}

static void draw(struct scene *scene, struct stage *stage, struct canvas canvas)
{
    const struct live_scan *scan = scene->self;
    struct dashboard dashboard = scene_dashboard(scene);
    const bool roomy = canvas.area.width >= 140, tau = scene->view == VIEW_TAU;
    struct aspect aspects[1 + SIDE_PLOTS] = {{scene, scene->item, tau}, {scene, scene->item, !tau}};
    dashboard.picture = (struct panel){.draw = draw_aspect, .context = aspects};
    dashboard.picture_size = (struct size){roomy ? canvas.area.width / 2 - 2 : canvas.area.width,
                                           canvas.area.height - (scene->lesson ? 7 : 4)};
    for (size_t i = 1; i < COUNT_OF(aspects) && i <= scene->item_count; i++) {
        if (i > 1)
            aspects[i] = (struct aspect){scene, (scene->item + i - 1) % scene->item_count, false};
        dashboard_add(&dashboard, (struct panel){.draw = draw_aspect, .context = &aspects[i]});
    }

    const struct outcome *outcome = chosen_outcome(scene);
    for (size_t i = 0; i < LESSER(outcome->result_count, scene->item_count); i++)
        table_add_row(
            &dashboard.table,
            (struct table_row){.label = text_of("%s", observable_label(&scan->observables[i])),
                               .brief = scan->observables[i].brief,
                               .result = outcome->results[i],
                               .colour = i == scene->item ? COLOUR_ACCENT : COLOUR_PLAIN,
                               .item = i});
    add_best(scene, &dashboard.table);
    dashboard_draw(&dashboard, stage, canvas);
    table_free(&dashboard.table);
}

static struct text status(const struct scene *scene)
{
    const struct settings *settings = &scene->controls.settings;
    if (((const struct live_scan *)scene->self)->finished)
        return text_of("scan done");
    return text_of("%s %s", settings->model->step_name(settings),
                   text_count(chosen_outcome(scene)->steps).chars);
}

static void destroy(void *self)
{
    clear(self);
    free(self);
}

static const struct hint hints[] = {
    {ACTION_MORE, "←→", "point"},           {ACTION_ENTER, "Enter", "open it"},
    {ACTION_OBSERVABLE, "o", "observable"}, {ACTION_VIEW, "w", "value or τ"},
    {ACTION_EXPORT, "e", "export"},         {ACTION_PAUSE, "space", "pause or go on"},
    {ACTION_DOWN, "↑↓", "choose"},          {ACTION_FULL, "f", "full screen"},
    {ACTION_COMMAND, "c", "command"},       {0},
};

static const struct scene_type scan_type = {
    .destroy = destroy,
    .draw = draw,
    .hints = hints,
    .run = run,
    .status = status,
    .change = change,
    .act = act,
    .open = open_point,
    .setup = setup_of,
};

struct scene *scan_scene(const struct setup *setup, struct error *error)
{
    struct scene *scene = scene_create(&scan_type, allocate(1, sizeof(struct live_scan)));
    const struct settings middle =
        grid_combination(&setup->grid, grid_count(&setup->grid) / 2).settings;
    const int axis = grid_axis(&setup->grid);
    scene->controls = controls_of(&middle);
    scene->pace.speed = setup->speed > 0 ? setup->speed : INFINITY;
    scene->view = setup->view;
    if (axis != NO_PARAMETER) {
        scene->controls.first = scene->controls.chosen = axis;
        /* Such a parameter leaves every value alone, and only tau is worth seeing. */
        if (setup->view == VIEW_DEFAULT && middle.model->parameters[axis].technique &&
            !middle.model->independent)
            scene->view = VIEW_TAU;
    }
    if (!start(scene, setup, error)) {
        scene_destroy(scene);
        return NULL;
    }
    const struct live_scan *scan = scene->self;
    scene->item =
        GREATER(observable_find(scan->observables, scene->item_count, setup->observable), 0);
    return scene;
}

void scan_across(struct setup *setup, const struct settings *settings, size_t parameter)
{
    struct slider slider = slider_of(settings, parameter);
    slider.range = slider_interest(&slider);
    const enum parameter_kind kind = slider.parameter->kind;
    const int points = kind == PARAMETER_CHOICE ? parameter_choice_count(slider.parameter)
                       : kind == PARAMETER_SIZE ? SCAN_SIZES
                                                : SCAN_POINTS;
    union value values[SCAN_POINTS];
    size_t count = 0;
    for (int i = 0; i < points; i++) {
        struct settings tried = *settings;
        struct error refusal;
        values[count] = kind == PARAMETER_CHOICE ? (union value){.integer = i}
                                                 : slider_value_at(&slider, i / (points - 1.0));
        tried.use = USE_RUN;
        settings_set(&tried, parameter, values[count]);
        if (settings_check(&tried, &refusal) &&
            (count == 0 || !parameter_equal(slider.parameter, values[count], values[count - 1])))
            count++;
    }
    for (size_t i = 0; i < settings->model->parameter_count; i++)
        if (setup->grid.lists[i].count > 1)
            grid_set(&setup->grid, i, &settings->values[i], 1);
    if (count > 0)
        grid_set(&setup->grid, parameter, values, count);
    setup->versus = setup->swing = NO_PARAMETER;
    setup->view = VIEW_DEFAULT;
    setup->speed = 0;
    setup->steps = 0;
}
