#include "tui/chrome.h"

#include "base/memory.h"

enum { LEAST_WIDTH = 30, LEAST_HEIGHT = 10, HELP_COLUMN = 38, HELP_KEYS = 9 };

static void draw_status(const struct screen *screen, struct canvas *line)
{
    const struct scene *scene = screen_scene(screen);
    const struct style flag = {COLOUR_CAUTION, COLOUR_PLAIN, CELL_BOLD | CELL_REVERSE};
    int x = line->area.width - 1;
    if (scene->type->status)
        x = canvas_text_before(*line, x, 0, INK(COLOUR_PLAIN), scene->type->status(scene).chars);
    /* Room is kept for the count to grow, so that its neighbours stay put. */
    x = LESSER(x - 1, line->area.width - (line->area.width >= 100 ? 24 : 16));
    if (scene->pace.paused)
        x = canvas_text_before(*line, x, 0, flag, " paused ") - 1;
    if (screen->link_limited)
        x = canvas_text_before(*line, x, 0, INK(COLOUR_CAUTION), "slow link") - 1;
    line->area.width = GREATER(x, 0);
}

static void draw_tabs(struct screen *screen, struct canvas line)
{
    const struct style chosen = {COLOUR_ACCENT, COLOUR_PLAIN, CELL_BOLD | CELL_REVERSE};
    const bool roomy = screen->traits.width >= 110, named = line.area.width >= 53;
    for (size_t tab = 0; screen_tab_name(screen, tab); tab++) {
        const bool shown = tab == screen->tab;
        const char *name = named || shown ? screen_tab_name(screen, tab) : "";
        const struct text text =
            text_of(" %zu%s%s%s", tab + 1, *name ? " " : "", name, roomy ? " " : "");
        struct canvas label = canvas_cut_left(&line, canvas_text_width(line, text.chars));
        stage_add_spot(&screen->stage, SPOT_TAB, tab, label);
        canvas_text(label, 0, 0, shown ? chosen : INK(COLOUR_PLAIN), text.chars);
        if (!shown)
            canvas_put(label, 1, 0, (wchar_t)('1' + tab), INK(COLOUR_ACCENT));
        if (!roomy)
            canvas_clear(canvas_cut_left(&label, 1));
    }
}

/* Draws the hints that fit, and cuts them off the line. */
static void draw_hints(struct screen *screen, struct canvas *line, const struct hint *hint)
{
    const struct scene *scene = screen_scene(screen);
    for (; hint->action != ACTION_NONE; hint++) {
        const struct text word = hint->word ? text_of("%s", hint->word)
                                            : pace_label(&scene->pace, &scene->controls.settings);
        const int width =
            canvas_text_width(*line, text_of(" %s %s ", hint->keys, word.chars).chars);
        if (width > line->area.width)
            return;
        const struct canvas place = canvas_cut_left(line, width);
        stage_add_spot(&screen->stage, SPOT_ACTION, hint->action, place);
        const int x = canvas_text(place, 1, 0, BOLD(COLOUR_ACCENT), hint->keys);
        canvas_text(place, x + 1, 0, INK(COLOUR_PLAIN), word.chars);
    }
}

static void draw_hint_line(struct screen *screen, struct canvas line)
{
    static const struct hint always[] = {
        {ACTION_HELP, "?", "help"}, {ACTION_QUIT, "q", "quit"}, {0}};
    static const struct hint full[] = {
        {ACTION_VIEW, "w", "next panel"}, {ACTION_FULL, "f", "back"}, {0}};
    static const struct hint lesson[] = {
        {ACTION_NEXT_PAGE, "n", "next"}, {ACTION_PREVIOUS_PAGE, "p", "back"}, {0}};
    static const struct hint nested[] = {{ACTION_CLOSE, "Esc", "back"}, {0}};
    const struct scene *scene = screen_scene(screen);
    struct canvas end = canvas_cut_right(&line, 16);
    draw_hints(screen, &end, always);
    if (screen->stage.full || scene->lesson || scene->beneath)
        draw_hints(screen, &line, screen->stage.full ? full : scene->lesson ? lesson : nested);
    draw_hints(screen, &line, scene->type->hints);
}

static void draw_prompt(const struct screen *screen, struct canvas line)
{
    const struct controls *controls = &screen_scene(screen)->controls;
    const struct parameter *parameter = &controls->settings.model->parameters[controls->chosen];
    const char *lead = screen->prompt.kind == PROMPT_VERSUS ? "compare with " : "";
    int x = canvas_text(line, 1, 0, BOLD(COLOUR_ACCENT),
                        text_of("%s%s = ", lead, parameter->label).chars);
    x = canvas_text(line, x, 0, BOLD(COLOUR_PLAIN), screen->prompt.typed);
    canvas_put(line, x, 0, L' ', (struct style){.flags = CELL_REVERSE});
    canvas_text(line, GREATER(x + 3, 24), 0, INK(COLOUR_FAINT), parameter_allowed(parameter).chars);
}

static void draw_notice(const struct screen *screen)
{
    struct canvas canvas = screen->canvas;
    const int rows = canvas_rows_needed(canvas, canvas.area.width - 1, screen->notice);
    struct canvas place = canvas_cut_bottom(&canvas, rows);
    canvas_clear(place);
    canvas_cut_left(&place, 1);
    canvas_paragraphs(place, BOLD(screen->notice_colour), screen->notice);
}

static void draw_help(const struct screen *screen, struct canvas canvas)
{
    const struct binding *listed[ACTION_COUNT];
    int count = 0;
    for (enum action action = ACTION_UP; action < ACTION_COUNT; action++)
        if (bindings[action].help)
            listed[count++] = &bindings[action];
    const int columns = canvas.area.width >= 2 * HELP_COLUMN + 2 ? 2 : 1;
    const int rows = (count + columns - 1) / columns, width = columns * HELP_COLUMN;

    const struct controls *controls = &screen_scene(screen)->controls;
    struct text more =
        text_of("Mouse: click tabs, results and headings, drag sliders, paint spins. "
                "Results give the exact value after = and its distance in errors, σ.");
    const struct model *model = controls->settings.model;
    if (model)
        text_append(&more, "\n%s: %s", model->parameters[controls->chosen].label,
                    model->parameters[controls->chosen].help);
    const int height = rows + 3 + canvas_rows_needed(canvas, width - 2, more.chars);
    if (canvas.area.width < width + 8) /* slivers of the scene beside it would be mere noise */
        canvas_clear(canvas);
    const struct canvas box = canvas_part(
        canvas, (struct rect){GREATER((canvas.area.width - width - 2) / 2, 0),
                              GREATER((canvas.area.height - height) / 2, 0), width + 2, height});
    canvas_clear(box);
    struct canvas inside = canvas_box(box, "help: keys", BOLD(COLOUR_ACCENT));
    canvas_cut_left(&inside, 1);
    canvas_cut_right(&inside, 1);
    for (int i = 0; i < count; i++) {
        const int x = i / rows * HELP_COLUMN, y = i % rows;
        canvas_text(inside, x, y, BOLD(COLOUR_ACCENT), listed[i]->shown);
        canvas_text(inside, x + HELP_KEYS, y, INK(COLOUR_PLAIN), listed[i]->help);
    }
    canvas_cut_top(&inside, rows + 1);
    canvas_paragraphs(inside, INK(COLOUR_PLAIN), more.chars);
}

void chrome_draw(struct screen *screen, bool pictures_only)
{
    struct canvas body = screen->canvas;
    struct scene *scene = screen_scene(screen);
    screen->stage.pictures_only = pictures_only;
    if (!pictures_only) {
        screen->stage.spot_count = 0;
        canvas_clear(body);
    }
    if (body.area.width < LEAST_WIDTH || body.area.height < LEAST_HEIGHT) {
        canvas_paragraphs(body, INK(COLOUR_PLAIN),
                          text_of("too small: needs %d×%d", LEAST_WIDTH, LEAST_HEIGHT).chars);
        return;
    }
    struct canvas top = canvas_cut_top(&body, 1);
    const struct canvas bottom = canvas_cut_bottom(&body, 1);
    canvas_clear(top);
    draw_status(screen, &top);
    draw_tabs(screen, top);
    scene->type->draw(scene, &screen->stage, body);
    if (screen->help)
        draw_help(screen, body);
    if (screen->prompt.kind != PROMPT_NONE)
        draw_prompt(screen, bottom);
    else if (screen->notice)
        draw_notice(screen);
    else
        draw_hint_line(screen, bottom);
}
