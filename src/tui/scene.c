#include "tui/scene.h"

#include "base/memory.h"
#include "tui/scenes/scan.h"
#include "tui/scenes/simulation.h"

#include <stdlib.h>

struct scene *scene_create(const struct scene_type *type, void *self)
{
    struct scene *scene = allocate(1, sizeof *scene);
    *scene = (struct scene){.type = type, .self = self};
    return scene;
}

struct scene *scene_open(const struct setup *setup, struct size room, struct error *error)
{
    return grid_count(&setup->grid) > 1 ? scan_scene(setup, error)
                                        : simulation_scene(setup, room, error);
}

struct scene *scene_open_page(const struct lesson *lesson, size_t page, struct size room,
                              struct error *error)
{
    struct scene *scene = scene_open(&lesson->steps[page].setup, room, error);
    if (scene) {
        scene->lesson = lesson;
        scene->page = page;
    }
    return scene;
}

void scene_destroy(struct scene *scene)
{
    while (scene) {
        struct scene *beneath = scene->beneath;
        scene->type->destroy(scene->self);
        free(scene);
        scene = beneath;
    }
}

struct dashboard scene_dashboard(const struct scene *scene)
{
    struct dashboard dashboard = {.controls = &scene->controls, .table.chosen = scene->item};
    if (scene->lesson) {
        dashboard.prose = scene->lesson->steps[scene->page].prose;
        dashboard.prose_title =
            text_of("%zu/%zu %s", scene->page + 1, scene->lesson->step_count, scene->lesson->title);
    }
    return dashboard;
}
