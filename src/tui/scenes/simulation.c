#include "tui/scenes/simulation.h"

#include "base/memory.h"
#include "tui/slider.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct look *const looks[] = {&ising_look, &walk_look,    &passage_look,
                                           &cftp_look,  &perfect_look, &integrate_look};

static const struct look *look_of(const struct model *model)
{
    size_t i = 0;
    while (looks[i]->model != model)
        i++;
    return looks[i];
}

static struct lineup lineup_of(const struct simulation *simulation, const struct settings *settings,
                               int versus, union value value)
{
    if (versus != NO_PARAMETER)
        return (struct lineup){*settings, versus, {[1] = value}, 2};
    if (!simulation->look->race)
        return (struct lineup){.settings = *settings, .varied = NO_PARAMETER, .count = 1};
    struct lineup lineup = {.settings = *settings,
                            .varied = settings_find(settings->model, simulation->look->race)};
    lineup.count = parameter_choice_count(&settings->model->parameters[lineup.varied]);
    for (size_t i = 0; i < lineup.count; i++)
        lineup.values[i].integer =
            (settings->values[lineup.varied].integer + (int)i) % (int)lineup.count;
    return lineup;
}

static void clear(struct simulation *simulation)
{
    for (size_t i = 0; i < MAX_MEMBERS; i++) {
        if (simulation->memories[i] && simulation->look->forget)
            simulation->look->forget(simulation->memories[i]);
        free(simulation->memories[i]);
        simulation->memories[i] = NULL;
        simulation->moves_due[i] = 0;
    }
    ensemble_destroy(simulation->ensemble);
    simulation->goal = 0;
}

static void adopt(struct scene *scene)
{
    const struct ensemble *ensemble = ((struct simulation *)scene->self)->ensemble;
    scene->controls.settings = ensemble->lineup.settings;
    scene->item_count = member_visible_count(&ensemble->members[0]);
    scene->item = LESSER(scene->item, scene->item_count - 1);
}

/* The old chains run on if the new ones cannot be made. */
static bool start(struct scene *scene, const struct settings *settings, int versus,
                  union value value, struct error *error)
{
    struct simulation *simulation = scene->self;
    const struct lineup lineup = lineup_of(simulation, settings, versus, value);
    struct ensemble *ensemble =
        ensemble_create(&lineup, simulation->seed, simulation->discard, error);
    if (!ensemble)
        return false;
    clear(simulation);
    simulation->ensemble = ensemble;
    simulation->racing = versus == NO_PARAMETER && lineup.count > 1;
    for (size_t i = 0; i < lineup.count; i++)
        simulation->memories[i] = allocate(1, simulation->look->memory_size + 1);
    adopt(scene);
    return true;
}

bool simulation_comparing(const struct scene *scene)
{
    const struct simulation *simulation = scene->self;
    return simulation->ensemble->lineup.count > 1 && !simulation->racing;
}

static int versus_of(const struct scene *scene)
{
    const struct simulation *simulation = scene->self;
    return simulation_comparing(scene) ? simulation->ensemble->lineup.varied : NO_PARAMETER;
}

static bool restart(struct scene *scene, const struct settings *settings, struct error *error)
{
    const struct simulation *simulation = scene->self;
    return start(scene, settings, versus_of(scene), simulation->ensemble->lineup.values[1], error);
}

bool simulation_change(struct scene *scene, const struct settings *settings, struct error *error)
{
    struct simulation *simulation = scene->self;
    if (simulation->racing || !ensemble_can_change(simulation->ensemble, settings))
        return restart(scene, settings, error);
    if (!ensemble_change(simulation->ensemble, settings, error))
        return false;
    adopt(scene);
    return true;
}

static void stop_swinging(struct simulation *simulation)
{
    free(simulation->swing);
    simulation->swing = NULL;
}

static bool change(struct scene *scene, const struct settings *settings, size_t parameter,
                   struct error *error)
{
    struct simulation *simulation = scene->self;
    const double moves = scene->controls.settings.model->step_moves(&scene->controls.settings);
    if (!simulation_change(scene, settings, error))
        return false;
    ensemble_mark(simulation->ensemble);
    if (simulation->swing && simulation->swing->parameter == parameter)
        stop_swinging(simulation);
    if (scene->pace.speed * moves <= SINGLE_MOVES) /* it is the moves that are being watched */
        scene->pace.speed *= moves / settings->model->step_moves(settings);
    return true;
}

static bool compare(struct scene *scene, const union value *value, struct error *error)
{
    const struct controls *controls = &scene->controls;
    return start(scene, &controls->settings, value ? (int)controls->chosen : NO_PARAMETER,
                 value ? *value : (union value){0}, error);
}

static void choose_observable(struct scene *scene, const char *name)
{
    const struct chain *chain = simulation_sitter(scene, 0).chain;
    const int found = observable_find(chain->observables, chain->observable_count, name);
    if (found != NO_OBSERVABLE)
        scene->item = found;
}

static bool start_swinging(struct scene *scene, size_t parameter, struct interval range,
                           struct error *error)
{
    struct simulation *simulation = scene->self;
    const struct settings *settings = &scene->controls.settings;
    simulation->swing = swing_create(settings, parameter, range, error);
    if (!simulation->swing)
        return false;
    scene->controls.chosen = parameter;
    if (strcmp(settings->model->parameters[parameter].name, "field") == 0)
        choose_observable(scene, "magnetisation");
    return true;
}

static bool act(struct scene *scene, enum action action, struct error *error)
{
    struct simulation *simulation = scene->self;
    switch (action) {
    case ACTION_STEP:
        simulation_step(scene);
        return true;
    case ACTION_RESTART:
        simulation->seed++;
        return restart(scene, &scene->controls.settings, error);
    case ACTION_ZERO:
        ensemble_zero(simulation->ensemble);
        return true;
    case ACTION_VIEW:
        scene->view = panels_next_view(scene->view);
        return true;
    case ACTION_SWING:
        if (!simulation->swing)
            return start_swinging(scene, scene->controls.chosen, (struct interval){NAN, NAN},
                                  error);
        stop_swinging(simulation);
        return true;
    default:
        for (size_t i = 0; simulation->look->act && i < simulation->ensemble->lineup.count; i++) {
            const struct sitter sitter = simulation_sitter(scene, i);
            simulation->look->act(&sitter, action);
        }
        return true;
    }
}

static void point(struct scene *scene, struct event event, size_t picture)
{
    struct simulation *simulation = scene->self;
    const struct sitter sitter = simulation_sitter(scene, picture);
    if (simulation->look->point && simulation->look->point(&sitter, event)) {
        ensemble_zero(simulation->ensemble);
        if (event.kind == EVENT_CLICK)
            ensemble_mark(simulation->ensemble);
    }
}

static struct text status(const struct scene *scene)
{
    const struct sitter sitter = simulation_sitter(scene, 0);
    const struct settings *settings = &sitter.chain->settings;
    return text_of("%s %s", settings->model->step_name(settings),
                   text_count(sitter.chain->steps).chars);
}

static struct setup setup_of(const struct scene *scene)
{
    const struct simulation *simulation = scene->self;
    const struct settings *settings = &scene->controls.settings;
    struct setup setup = setup_default(grid_single(settings, simulation->seed));
    setup.steps = simulation->last;
    setup.discard = simulation->discard;
    setup.threads = simulation->threads;
    setup.view = scene->view;
    setup.speed = scene->pace.speed == simulation->look->speed(settings) ? 0 : scene->pace.speed;
    setup.versus = versus_of(scene);
    setup.versus_value = simulation->ensemble->lineup.values[1];
    if (scene->item > 0)
        setup_show(&setup, simulation_sitter(scene, 0).chain->observables[scene->item].name);
    if (simulation->swing) {
        setup.swing = (int)simulation->swing->parameter;
        setup.swing_range = simulation->swing->slider.range;
    }
    return setup;
}

static void destroy(void *self)
{
    clear(self);
    stop_swinging(self);
    free(self);
}

static const struct hint hints[] = {
    {ACTION_DOWN, "↑↓", "choose"},
    {ACTION_MORE, "←→", "change"},
    {ACTION_FASTER, "+-", NULL},
    {ACTION_PAUSE, "space", "pause"},
    {ACTION_RESTART, "r", "restart"},
    {ACTION_OBSERVABLE, "o", "observable"},
    {ACTION_SCAN, "s", "scan"},
    {ACTION_VERSUS, "v", "versus"},
    {ACTION_SWING, "a", "back and forth"},
    {ACTION_FULL, "f", "full screen"},
    {ACTION_EXPORT, "e", "export"},
    {ACTION_COMMAND, "c", "command"},
    {0},
};

static const struct scene_type simulation_type = {
    .destroy = destroy,
    .draw = simulation_draw,
    .hints = hints,
    .run = simulation_run,
    .status = status,
    .change = change,
    .compare = compare,
    .act = act,
    .point = point,
    .setup = setup_of,
};

struct scene *simulation_scene(const struct setup *setup, struct size room, struct error *error)
{
    struct combination only = grid_combination(&setup->grid, 0);
    const struct look *look = look_of(only.settings.model);
    const bool twins = setup->versus != NO_PARAMETER &&
                       only.settings.model->parameters[setup->versus].kind != PARAMETER_SIZE;
    if (look->fit)
        look->fit(&only.settings, room, twins ? 2 : 1);

    struct simulation *simulation = allocate(1, sizeof *simulation);
    *simulation = (struct simulation){.look = look,
                                      .seed = only.seed,
                                      .discard = setup->discard,
                                      .threads = setup->threads,
                                      .last = setup->steps};
    struct scene *scene = scene_create(&simulation_type, simulation);
    scene->controls = controls_of(&only.settings);
    scene->pace.speed = setup->speed > 0 ? setup->speed : look->speed(&only.settings);
    scene->view = setup->view == VIEW_TAU ? VIEW_DEFAULT : setup->view;
    if (!start(scene, &only.settings, setup->versus, setup->versus_value, error) ||
        (setup->swing != NO_PARAMETER &&
         !start_swinging(scene, setup->swing, setup->swing_range, error))) {
        scene_destroy(scene);
        return NULL;
    }
    choose_observable(scene, setup->observable);
    return scene;
}

void simulation_listen(struct scene *scene, struct listener listener)
{
    ((struct simulation *)scene->self)->ensemble->members[0].listener = listener;
}

struct sitter simulation_sitter(const struct scene *scene, size_t member)
{
    const struct simulation *simulation = scene->self;
    const struct ensemble *ensemble = simulation->ensemble;
    const struct chain *chain = ensemble->members[member].chain;
    const int varied = ensemble->lineup.varied;
    return (struct sitter){
        .ensemble = ensemble,
        .member = &ensemble->members[member],
        .chain = chain,
        .index = member,
        .label = varied == NO_PARAMETER ? (struct text){""}
                                        : slider_caption(&chain->settings.model->parameters[varied],
                                                         chain->settings.values[varied]),
        .memory = simulation->memories[member],
        .by_moves = scene->pace.speed < 1,
    };
}
