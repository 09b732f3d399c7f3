#include "tui/respond.h"

#include "base/memory.h"
#include "tui/saving.h"
#include "tui/scenes/scan.h"
#include "tui/scenes/simulation.h"

#include <stdlib.h>
#include <string.h>

enum { LARGE_STEP = 10 };

static bool set_chosen(struct scene *scene, union value value, struct error *error)
{
    struct settings settings = scene->controls.settings;
    const size_t chosen = scene->controls.chosen;
    if (parameter_equal(&settings.model->parameters[chosen], settings.values[chosen], value))
        return true;
    settings_set(&settings, chosen, value);
    return scene->type->change(scene, &settings, chosen, error);
}

static bool nudge(struct scene *scene, int steps, struct error *error)
{
    return !scene->type->change ||
           set_chosen(scene, controls_nudged(&scene->controls, steps), error);
}

static void choose(struct scene *scene, int direction)
{
    if (scene->type->change)
        controls_choose(&scene->controls, direction);
    else if (scene->item_count > 0)
        scene->item = (scene->item + scene->item_count + direction) % scene->item_count;
}

static bool accept_typed(struct screen *screen, struct prompt prompt, struct error *error)
{
    struct scene *scene = screen_scene(screen);
    struct settings settings = scene->controls.settings;
    const size_t chosen = scene->controls.chosen;
    if (!settings_parse(&settings, chosen, prompt.typed, error))
        return false;
    return prompt.kind == PROMPT_VERSUS
               ? scene->type->compare(scene, &settings.values[chosen], error)
               : set_chosen(scene, settings.values[chosen], error);
}

static bool type(struct screen *screen, int key, struct error *error)
{
    const struct prompt prompt = screen->prompt;
    const size_t length = strlen(prompt.typed);
    if (key == PRESS_ENTER || key == PRESS_ESCAPE)
        screen->prompt = (struct prompt){.kind = PROMPT_NONE};
    else if (key == PRESS_BACKSPACE && length > 0)
        screen->prompt.typed[length - 1] = '\0';
    else if (key > ' ' && key <= '~' && length + 1 < sizeof prompt.typed)
        screen->prompt.typed[length] = (char)key;
    return key != PRESS_ENTER || length == 0 || accept_typed(screen, prompt, error);
}

static bool enter(struct screen *screen, struct error *error)
{
    struct scene *scene = screen_scene(screen);
    const struct controls *controls = &scene->controls;
    if (scene->type->change && !controls_listed(controls, controls->chosen))
        screen->prompt.kind = PROMPT_VALUE;
    else if (scene->type->open)
        return screen_push(screen, scene->type->open(scene, screen_room(screen), error));
    return true;
}

static bool versus(struct screen *screen, struct error *error)
{
    struct scene *scene = screen_scene(screen);
    const struct controls *controls = &scene->controls;
    if (!scene->type->compare)
        return refuse(error, "v compares two live simulations; this screen is not one");
    if (simulation_comparing(scene))
        return scene->type->compare(scene, NULL, error);
    if (controls->settings.model->parameters[controls->chosen].kind != PARAMETER_CHOICE) {
        screen->prompt.kind = PROMPT_VERSUS;
        return true;
    }
    const union value next = controls_nudged(controls, 1);
    return scene->type->compare(scene, &next, error);
}

static bool scan(struct screen *screen, struct error *error)
{
    const struct scene *scene = screen_scene(screen);
    if (scene->controls.grid && scene->beneath && !scene->lesson) {
        screen_pop(screen);
        return true;
    }
    if (!scene->type->setup)
        return refuse(error, "there is no control here to scan");
    struct setup setup = scene->type->setup(scene);
    scan_across(&setup, &scene->controls.settings, scene->controls.chosen);
    const bool opened = screen_push(screen, scan_scene(&setup, error));
    setup_free(&setup);
    return opened;
}

static bool show_command(struct screen *screen, struct error *error)
{
    char *command = saving_command(screen);
    if (!command)
        return refuse(error, "there is no simulation on this screen");
    screen_notify(screen, COLOUR_PLAIN, command);
    free(command);
    return true;
}

static void next_glyphs(struct screen *screen)
{
    screen_resize(screen, screen->traits, (screen->canvas.glyphs + 1) % GLYPHS_COUNT);
    screen_notify(screen, COLOUR_PLAIN,
                  text_of("glyphs: %s%s", glyph_set_names[screen->canvas.glyphs],
                          screen->traits.unicode ? "" : " (the others need a UTF-8 locale)")
                      .chars);
}

static bool turn_tab(struct screen *screen, int direction, struct error *error)
{
    return screen_show_tab(screen, (screen->tab + TAB_COUNT + direction) % TAB_COUNT, error);
}

/* The actions that cannot fail. Returns false for any other. */
static bool act_on_screen(struct screen *screen, enum action action)
{
    struct scene *scene = screen_scene(screen);
    if (action == ACTION_UP || action == ACTION_DOWN)
        choose(scene, action == ACTION_UP ? -1 : 1);
    else if (action == ACTION_OBSERVABLE && scene->item_count > 0)
        scene->item = (scene->item + 1) % scene->item_count;
    else if (action == ACTION_PAUSE && scene->type->run)
        scene->pace.paused = !scene->pace.paused;
    else if ((action == ACTION_FASTER || action == ACTION_SLOWER) && scene->type->change)
        pace_shift(&scene->pace, action == ACTION_FASTER ? 1 : -1, &scene->controls.settings);
    else if (action == ACTION_VIEW && screen->stage.full)
        screen->stage.full_panel++;
    else if (action == ACTION_FULL || (action == ACTION_CLOSE && screen->stage.full))
        screen->stage.full = !screen->stage.full;
    else if (action == ACTION_CLOSE)
        screen_pop(screen);
    else if (action == ACTION_GLYPHS)
        next_glyphs(screen);
    else if (action == ACTION_HELP)
        screen->help = true;
    else if (action == ACTION_QUIT)
        screen->quit = true;
    else
        return false;
    return true;
}

static bool act(struct screen *screen, enum action action, struct error *error)
{
    struct scene *scene = screen_scene(screen);
    switch (action) {
    case ACTION_LESS:
    case ACTION_MORE:
        return nudge(scene, action == ACTION_MORE ? 1 : -1, error);
    case ACTION_MUCH_LESS:
    case ACTION_MUCH_MORE:
        return nudge(scene, action == ACTION_MUCH_MORE ? LARGE_STEP : -LARGE_STEP, error);
    case ACTION_NEXT_TAB:
    case ACTION_PREVIOUS_TAB:
        return turn_tab(screen, action == ACTION_NEXT_TAB ? 1 : -1, error);
    case ACTION_NEXT_PAGE:
    case ACTION_PREVIOUS_PAGE:
        return screen_turn_page(screen, action == ACTION_NEXT_PAGE ? 1 : -1, error);
    case ACTION_ENTER:
        return enter(screen, error);
    case ACTION_VERSUS:
        return versus(screen, error);
    case ACTION_SCAN:
        return scan(screen, error);
    case ACTION_EXPORT:
        return saving_start(screen, error);
    case ACTION_COMMAND:
        return show_command(screen, error);
    default:
        return act_on_screen(screen, action) || !scene->type->act ||
               scene->type->act(scene, action, error);
    }
}

static bool press(struct screen *screen, int key, struct error *error)
{
    const enum action action = action_of_key(key);
    const bool covered = screen->help || screen->notice, helping = screen->help;
    screen->help = false;
    screen_notify(screen, COLOUR_PLAIN, NULL);
    if (screen->prompt.kind != PROMPT_NONE)
        return type(screen, key, error);
    if ((covered && action == ACTION_CLOSE) || (helping && action == ACTION_HELP))
        return true;
    if (key >= '1' && key <= '9')
        return screen_show_tab(screen, key - '1', error);
    return act(screen, action, error);
}

static bool drag(struct screen *screen, struct event event, struct error *error)
{
    struct scene *scene = screen_scene(screen);
    const struct spot spot = screen->grabbed;
    if (spot.kind == SPOT_PICTURE && scene->type->point)
        scene->type->point(scene, event, spot.index);
    if (spot.kind != SPOT_SLIDER)
        return true;
    const double share = (double)(event.x - spot.area.x) / GREATER(spot.area.width - 1, 1);
    return set_chosen(scene, controls_dragged(&scene->controls, share), error);
}

static bool click(struct screen *screen, struct event event, struct error *error)
{
    struct scene *scene = screen_scene(screen);
    const struct spot spot = screen->grabbed;
    switch (spot.kind) {
    case SPOT_TAB:
        return screen_show_tab(screen, spot.index, error);
    case SPOT_ACTION:
        return act(screen,
                   event.secondary && spot.index == ACTION_FASTER ? ACTION_SLOWER
                                                                  : (enum action)spot.index,
                   error);
    case SPOT_LESS:
    case SPOT_MORE:
        return nudge(scene, spot.kind == SPOT_MORE ? 1 : -1, error);
    case SPOT_ITEM:
        scene->item = spot.index;
        return scene->type->change || enter(screen, error);
    case SPOT_PANEL:
        screen->stage.full = !screen->stage.full;
        screen->stage.full_panel = spot.index;
        return true;
    default:
        return drag(screen, event, error);
    }
}

static bool roll(struct screen *screen, struct event event, bool on_control, struct error *error)
{
    const struct spot spot = screen->grabbed;
    const bool up = event.kind == EVENT_WHEEL_UP;
    struct scene *scene = screen_scene(screen);
    if (on_control)
        return nudge(scene, up ? 1 : -1, error);
    if (spot.kind == SPOT_ITEM)
        scene->item = (scene->item + scene->item_count + (up ? -1 : 1)) % scene->item_count;
    if (spot.kind == SPOT_ACTION && spot.index == ACTION_FASTER)
        return act(screen, up ? ACTION_FASTER : ACTION_SLOWER, error);
    return drag(screen, event, error);
}

static bool point(struct screen *screen, struct event event, struct error *error)
{
    if (event.kind == EVENT_DRAG)
        return drag(screen, event, error);
    const bool helping = screen->help;
    screen->grabbed = (struct spot){.kind = SPOT_NONE};
    if (event.kind == EVENT_RELEASE)
        return true;
    screen->help = false;
    screen->prompt = (struct prompt){.kind = PROMPT_NONE};
    screen_notify(screen, COLOUR_PLAIN, NULL);
    if (helping)
        return true;
    screen->grabbed = stage_spot_at(&screen->stage, event.x, event.y);
    const bool on_control =
        screen->grabbed.kind >= SPOT_CONTROL && screen->grabbed.kind <= SPOT_MORE;
    if (on_control)
        screen_scene(screen)->controls.chosen = screen->grabbed.index;
    return event.kind == EVENT_CLICK ? click(screen, event, error)
                                     : roll(screen, event, on_control, error);
}

void respond(struct screen *screen, struct event event)
{
    struct error error;
    if (event.kind == EVENT_KEY)
        screen->grabbed = (struct spot){.kind = SPOT_NONE};
    if (!(event.kind == EVENT_KEY ? press(screen, event.key, &error)
                                  : point(screen, event, &error)))
        screen_notify(screen, COLOUR_BAD, error.message);
}
