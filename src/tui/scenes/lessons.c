#include "tui/scenes/lessons.h"

#include "base/memory.h"

#include <stdlib.h>

enum { WIDEST = 110 };

struct shelf {
    const struct lesson *lessons;
};

static void draw_list(const struct scene *scene, struct stage *stage, struct canvas canvas)
{
    const struct shelf *shelf = scene->self;
    const int spacing = canvas.area.height >= 2 * (int)scene->item_count ? 2 : 1;
    const size_t top = GREATER((int)scene->item - canvas.area.height + 1, 0);
    for (size_t i = top; i < scene->item_count; i++) {
        const struct lesson *lesson = &shelf->lessons[i];
        const struct canvas row = canvas_row(canvas, (int)(i - top) * spacing);
        const bool chosen = i == scene->item;
        stage_add_spot(stage, SPOT_ITEM, i, row);
        canvas_text_before(row, row.area.width - 1, 0, INK(COLOUR_FAINT),
                           text_of("%s, %zu steps", lesson->name, lesson->step_count).chars);
        canvas_text(row, 1, 0, chosen ? BOLD(COLOUR_ACCENT) : INK(COLOUR_PLAIN),
                    text_of("%s %2zu  %s ", chosen ? "▸" : " ", i + 1, lesson->title).chars);
    }
}

static void draw(struct scene *scene, struct stage *stage, struct canvas canvas)
{
    const struct lesson *lesson = &((const struct shelf *)scene->self)->lessons[scene->item];
    const int width = LESSER(canvas.area.width, WIDEST);
    canvas = canvas_part(
        canvas, (struct rect){(canvas.area.width - width) / 2, 0, width, canvas.area.height});
    const int preview =
        canvas.area.height >= (int)scene->item_count + 8 ? CLAMP(canvas.area.height / 4, 7, 10) : 0;
    struct canvas first = canvas_cut_bottom(&canvas, preview);
    draw_list(scene, stage, canvas_box(canvas, "Guided lessons", BOLD(COLOUR_PLAIN)));
    first = canvas_box(first, lesson->title, BOLD(COLOUR_ACCENT));
    canvas_paragraphs(canvas_part(first, (struct rect){1, 0, width - 4, preview}),
                      INK(COLOUR_PLAIN), lesson->steps[0].prose);
}

static struct scene *open_lesson(const struct scene *scene, struct size room, struct error *error)
{
    return scene_open_page(&((const struct shelf *)scene->self)->lessons[scene->item], 0, room,
                           error);
}

static const struct hint hints[] = {
    {ACTION_DOWN, "↑↓", "choose"}, {ACTION_ENTER, "Enter", "begin"}, {0}};

static const struct scene_type lessons_type = {
    .destroy = free, .draw = draw, .hints = hints, .open = open_lesson};

struct scene *lessons_scene(const struct lesson *lessons, size_t count)
{
    struct shelf *shelf = allocate(1, sizeof *shelf);
    shelf->lessons = lessons;
    struct scene *scene = scene_create(&lessons_type, shelf);
    scene->item_count = count;
    return scene;
}
