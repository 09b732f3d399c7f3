#include "tui/saving.h"

#include "base/memory.h"

#include <stdlib.h>

char *saving_command(const struct screen *screen)
{
    const struct scene *scene = screen_scene(screen);
    if (!scene->type->setup)
        return NULL;
    struct setup setup = scene->type->setup(scene);
    char *command = setup_command(&setup);
    setup_free(&setup);
    return command;
}

bool saving_under_way(const struct screen *screen)
{
    return screen->savings[0] || screen->savings[1];
}

/* The scene is drawn once more, off the screen, to learn what it plots. */
static struct stage collect(const struct screen *screen)
{
    struct scene *scene = screen_scene(screen);
    struct stage stage = {
        .exporting = true, .full = screen->stage.full, .full_panel = screen->stage.full_panel};
    const struct size room = screen_room(screen);
    struct canvas canvas =
        canvas_create(GREATER(room.width, 80), GREATER(room.height, 22), GLYPHS_BRAILLE, true);
    scene->type->draw(scene, &stage, canvas);
    canvas_free(&canvas);
    return stage;
}

static bool save(struct screen *screen, const struct stage *stage, const char *command,
                 struct error *error)
{
    const struct model *model = screen_scene(screen)->controls.settings.model;
    const struct text name = text_of("ergodic-%s", model ? model->name : "series");
    const struct figure figure = {
        .name = name.chars,
        .command = command,
        .plots = stage->plots,
        .plot_count = stage->plot_count,
        .columns = stage->plot_count > 2 ? 2 : 1,
    };
    if (stage->plot_count > 0)
        screen->savings[0] = export_figure(".", &figure, error);
    if (stage->lattice && error->fault == FAULT_NONE)
        screen->savings[1] = export_lattice(".", text_of("%s-lattice", name.chars).chars, command,
                                            stage->lattice, error);
    if (error->fault != FAULT_NONE)
        return false;
    return saving_under_way(screen) || refuse(error, "there is no plot here to export");
}

bool saving_start(struct screen *screen, struct error *error)
{
    if (!saving_under_way(screen)) {
        struct stage stage = collect(screen);
        char *command = saving_command(screen);
        error->fault = FAULT_NONE;
        const bool saved =
            save(screen, &stage, command ? command : "ergodic analyse --live", error);
        free(command);
        stage_free(&stage);
        if (!saved) {
            saving_finish(screen, true);
            return false;
        }
    }
    screen_notify(screen, COLOUR_PLAIN, "exporting…");
    return true;
}

bool saving_finish(struct screen *screen, bool wait)
{
    if (!saving_under_way(screen))
        return false;
    for (size_t i = 0; !wait && i < MAX_SAVINGS; i++)
        if (screen->savings[i] && !export_ready(screen->savings[i]))
            return false;
    struct text report = text_of("saved");
    struct error error = {.fault = FAULT_NONE};
    for (size_t i = 0; i < MAX_SAVINGS; i++) {
        struct text saved;
        if (screen->savings[i] && export_finish(screen->savings[i], &saved, &error))
            text_append(&report, " %s ", saved.chars);
        screen->savings[i] = NULL;
    }
    screen_notify(screen, error.fault ? COLOUR_BAD : COLOUR_GOOD,
                  error.fault ? error.message : report.chars);
    return true;
}
