#include "tui/screen.h"

#include "base/memory.h"
#include "model/cftp.h"
#include "model/integrate.h"
#include "model/ising/perfect.h"
#include "model/walk.h"
#include "tui/scenes/lessons.h"
#include "tui/scenes/series.h"
#include "tui/scenes/simulation.h"

#include <stdlib.h>

static const struct tab {
    const char *name;
    const struct model *model;
} tabs[TAB_COUNT] = {
    {"Ising", &ising_model},     {"Walk", &walk_model},           {"CFTP", &cftp_model},
    {"Perfect", &perfect_model}, {"Integrate", &integrate_model}, {"Lessons", NULL},
};

/* A model without a tab of its own takes that of the model whose parameters it shares. */
static size_t tab_of(const struct model *model)
{
    for (size_t tab = 0; tab < LESSONS_TAB; tab++)
        if (tabs[tab].model->parameters == model->parameters)
            return tab;
    return 0;
}

static bool open_first(struct screen *screen, struct error *error)
{
    const struct live_request *request = screen->request;
    if (request->reader)
        return screen_push(screen, series_scene(request->reader, request->discard));
    if (request->setup && !request->lesson) {
        screen->tab = tab_of(request->setup->grid.model);
        if (!screen_push(screen, scene_open(request->setup, screen_room(screen), error)))
            return false;
        if (request->listener.hear)
            simulation_listen(screen_scene(screen), request->listener);
        return true;
    }
    screen_show_tab(screen, LESSONS_TAB, error);
    if (!request->lesson)
        return true;
    screen_scene(screen)->item = (size_t)(request->lesson - request->lessons);
    return screen_push(screen, scene_open_page(request->lesson, 0, screen_room(screen), error));
}

bool screen_open(struct screen *screen, const struct live_request *request,
                 struct terminal_traits traits, struct error *error)
{
    const enum glyph_set asked = request->display.glyphs;
    *screen = (struct screen){.request = request};
    screen_resize(screen, traits, asked == GLYPHS_COUNT ? traits.best_glyphs : asked);
    return open_first(screen, error);
}

void screen_close(struct screen *screen)
{
    for (size_t tab = 0; tab < TAB_COUNT; tab++)
        scene_destroy(screen->tabs[tab]);
    stage_free(&screen->stage);
    canvas_free(&screen->canvas);
    free(screen->notice);
}

void screen_resize(struct screen *screen, struct terminal_traits traits, enum glyph_set glyphs)
{
    screen->traits = traits;
    canvas_free(&screen->canvas);
    screen->canvas = canvas_create(traits.width, traits.height,
                                   traits.unicode ? glyphs : GLYPHS_ASCII, traits.coloured);
}

struct scene *screen_scene(const struct screen *screen)
{
    return screen->tabs[screen->tab];
}

struct size screen_room(const struct screen *screen)
{
    return (struct size){screen->traits.width, screen->traits.height - 2};
}

const char *screen_tab_name(const struct screen *screen, size_t tab)
{
    if (screen->request->reader)
        return tab == 0 ? "Analyse" : NULL;
    return tab < TAB_COUNT ? tabs[tab].name : NULL;
}

static struct scene *open_tab(const struct screen *screen, size_t tab, struct error *error)
{
    const struct live_request *request = screen->request;
    if (tab == LESSONS_TAB)
        return lessons_scene(request->lessons, request->lesson_count);
    const struct settings settings = settings_default(tabs[tab].model, USE_LIVE);
    const uint64_t seed = request->setup ? request->setup->grid.seeds[0] : fresh_seed();
    struct setup setup = setup_default(grid_single(&settings, seed));
    struct scene *scene = scene_open(&setup, screen_room(screen), error);
    setup_free(&setup);
    return scene;
}

bool screen_show_tab(struct screen *screen, size_t tab, struct error *error)
{
    if (!screen_tab_name(screen, tab))
        return true;
    if (!screen->tabs[tab])
        screen->tabs[tab] = open_tab(screen, tab, error);
    if (screen->tabs[tab])
        screen->tab = tab;
    return screen->tab == tab;
}

bool screen_push(struct screen *screen, struct scene *scene)
{
    if (scene) {
        scene->beneath = screen_scene(screen);
        screen->tabs[screen->tab] = scene;
    }
    return scene != NULL;
}

void screen_pop(struct screen *screen)
{
    struct scene *scene = screen_scene(screen);
    if (!scene->beneath)
        return;
    screen->tabs[screen->tab] = scene->beneath;
    scene->beneath = NULL;
    scene_destroy(scene);
}

bool screen_turn_page(struct screen *screen, int direction, struct error *error)
{
    const struct scene *open = screen_scene(screen);
    while (open && !open->lesson)
        open = open->beneath;
    if (!open || (open->page == 0 && direction < 0))
        return true;
    const size_t page = open->page + direction;
    const bool over = page == open->lesson->step_count;
    struct scene *next =
        over ? NULL : scene_open_page(open->lesson, page, screen_room(screen), error);
    if (!over && !next)
        return false;
    while (screen_scene(screen)->beneath)
        screen_pop(screen);
    if (over) {
        struct scene *list = screen_scene(screen);
        list->item = (list->item + 1) % list->item_count;
        screen_notify(screen, COLOUR_PLAIN, "That was the last step. Enter opens the next lesson.");
    }
    return over || screen_push(screen, next);
}

void screen_notify(struct screen *screen, enum colour colour, const char *text)
{
    char *notice = text ? duplicate(text) : NULL;
    free(screen->notice);
    screen->notice = notice;
    screen->notice_colour = colour;
}
