/* The lattice, with zoom, pan and paint. */
#include "model/ising/ising.h"
#include "base/memory.h"
#include "plot/bitmap.h"
#include "tui/scenes/look.h"

#include <stdlib.h>

enum { BORDER = 2, CONTROL_ROWS = 4, PLOT_COLUMNS = 44, LEAST_PLOT_COLUMNS = 36, SIDE_UNIT = 16 };

struct memory {
    struct viewport viewport;
    struct bitmap bitmap; /* as it was last drawn */
    struct site brush;
};

static enum ising_algorithm algorithm_of(const struct settings *settings)
{
    return (enum ising_algorithm)settings->values[ISING_ALGORITHM].integer;
}

static double speed(const struct settings *settings)
{
    return algorithm_of(settings) >= ISING_WOLFF ? 10 : 20;
}

/* The pixels along the side of each lattice. */
static int side_for(struct size room, size_t members)
{
    const int columns =
        room.width < 64 ? room.width : LESSER(room.width - PLOT_COLUMNS, room.width * 11 / 20);
    const int most =
        LESSER(columns / (int)members - BORDER, 2 * (room.height - CONTROL_ROWS - BORDER));
    return GREATER(most / SIDE_UNIT, 1) * SIDE_UNIT;
}

static void fit(struct settings *settings, struct size room, size_t members)
{
    const int side = side_for(room, members);
    if (!settings->given[ISING_SIZE])
        settings_set(settings, ISING_SIZE, (union value){.size = {side, side}});
}

static struct size picture_size(const struct lineup *lineup, struct size room)
{
    /* The plots give up a little, if that shows every spin of a lattice. */
    const struct size size = lineup->settings.values[ISING_SIZE].size;
    const int members = (int)lineup->count, whole = GREATER(size.width, size.height);
    const bool fits = members * (whole + BORDER) <= room.width - LEAST_PLOT_COLUMNS &&
                      whole <= 2 * (room.height - CONTROL_ROWS - BORDER);
    const int side = GREATER(side_for(room, lineup->count), fits ? whole : 0);
    return (struct size){GREATER(members * (side + BORDER), 34), (side + 1) / 2 + BORDER};
}

static struct text title_of(const struct sitter *sitter)
{
    static const char *const names[] = {"Metropolis", "heat bath", "Wolff", "Swendsen–Wang"};
    if (*sitter->label.chars)
        return sitter->label;
    const struct size size = sitter->chain->settings.values[ISING_SIZE].size;
    return text_of("%d×%d %s", size.width, size.height,
                   names[algorithm_of(&sitter->chain->settings)]);
}

static void draw_attempt(const struct ising_attempt *attempt, const struct bitmap *bitmap,
                         struct canvas edge)
{
    static const char *const outcomes[] = {"flipped", "kept", "passed over"};
    const enum colour colour = attempt->outcome == ATTEMPT_FLIPPED ? COLOUR_GOOD : COLOUR_BAD;
    bitmap_point_out(bitmap, (struct site){attempt->x, attempt->y}, colour);
    const struct text numbers =
        text_of(" ΔE %+.3g  p %.2g  ", attempt->energy_change + 0.0, attempt->probability);
    canvas_text(edge, canvas_text(edge, 1, 0, INK(COLOUR_PLAIN), numbers.chars), 0, BOLD(colour),
                text_of("%s ", outcomes[attempt->outcome]).chars);
}

static void draw_caption(const struct memory *memory, struct size size, struct canvas edge)
{
    const struct blocks *blocks = &memory->bitmap.blocks;
    struct text caption = {""};
    if (blocks->side > 1 && edge.area.width >= 17)
        caption = text_of(" %d×%d blocks%s ", blocks->side, blocks->side,
                          blocks->staggered ? ", staggered" : "");
    if (blocks->count.width * blocks->side < size.width ||
        blocks->count.height * blocks->side < size.height)
        text_append(&caption, " from %d,%d ", blocks->x, blocks->y);
    else if (blocks->side > 1 && edge.area.width > 30)
        text_append(&caption, " ] zooms ");
    canvas_text(edge, 1, 0, INK(COLOUR_FAINT), caption.chars);
}

static void draw(const struct sitter *sitter, struct stage *stage, struct canvas canvas)
{
    struct memory *memory = sitter->memory;
    struct ising *ising = sitter->chain->state;
    const struct lattice *spins = ising_spins(ising);
    const struct style style =
        BOLD(*sitter->label.chars ? curve_colour(sitter->index) : COLOUR_PLAIN);
    const struct canvas inside = canvas_box(canvas, title_of(sitter).chars, style);
    struct bitmap bitmap = bitmap_fit(inside, lattice_size(spins), memory->viewport);
    /* The majority of an antiferromagnet's block is noise. */
    bitmap.blocks.staggered =
        bitmap.blocks.side > 1 && sitter->chain->settings.values[ISING_G].real < 0;
    bitmap_draw(&bitmap, spins, ising_cluster(ising), COLOUR_CLUSTER);
    if (stage->exporting) {
        stage->lattice = stage->lattice ? stage->lattice : spins;
        return;
    }
    memory->bitmap = bitmap;

    struct canvas edge = canvas_row(canvas, canvas.area.height - 1);
    canvas_cut_right(&edge, 1);
    if (ising_last_attempt(ising) && sitter->by_moves)
        draw_attempt(ising_last_attempt(ising), &bitmap, edge);
    else
        draw_caption(memory, lattice_size(spins), edge);
}

/* Tau in work, and not in steps, is what compares algorithms fairly. */
static void add_notes(const struct sitter *sitter, const char *observable, struct table *table)
{
    const struct member *member = sitter->member;
    const struct estimate *estimate = member_estimate(member, observable);
    const bool partial = sitter->chain->observables[ISING_ACTIVITY].work;
    struct text note = {""};
    if (estimate && estimate->tau > 0) {
        const double work = partial ? member->estimates[ISING_ACTIVITY].value : 1;
        text_append(&note, "τ %s sweeps' work",
                    text_rounded(estimate->tau * work, estimate->tau_error * work).chars);
        if (member->timed_seconds > 0.1)
            text_append(
                &note, ", %s %s/s",
                text_brief_count(member->timed_steps / member->timed_seconds / estimate->tau).chars,
                *sitter->label.chars ? "indep." : "independent");
    }
    table_add_note(table, *sitter->label.chars ? curve_colour(sitter->index) : COLOUR_FAINT, note);
}

static void act(const struct sitter *sitter, enum action action)
{
    struct memory *memory = sitter->memory;
    struct viewport *viewport = &memory->viewport;
    const struct size size = sitter->chain->settings.values[ISING_SIZE].size;
    if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT)
        viewport_zoom(viewport, &memory->bitmap, action == ACTION_ZOOM_IN ? 1 : -1);
    else if (action == ACTION_PAN_LEFT || action == ACTION_PAN_RIGHT)
        viewport_pan(viewport, &memory->bitmap, size, action == ACTION_PAN_RIGHT ? 1 : -1, 0);
    else if (action == ACTION_PAN_UP || action == ACTION_PAN_DOWN)
        viewport_pan(viewport, &memory->bitmap, size, 0, action == ACTION_PAN_DOWN ? 1 : -1);
}

static bool paint_cell(const struct sitter *sitter, int x, int y, bool up)
{
    const struct bitmap *bitmap = &((struct memory *)sitter->memory)->bitmap;
    struct site corner;
    if (!bitmap_site(bitmap, x, y, &corner))
        return false;
    const int width = bitmap->blocks.side, height = bitmap->magnification > 1 ? 1 : 2 * width;
    for (int row = corner.y; row < corner.y + height; row++)
        for (int column = corner.x; column < corner.x + width; column++)
            ising_paint(sitter->chain->state, column, row,
                        up != (bitmap->blocks.staggered && (row + column) % 2));
    return true;
}

static bool point(const struct sitter *sitter, struct event event)
{
    struct memory *memory = sitter->memory;
    if (event.kind == EVENT_WHEEL_UP || event.kind == EVENT_WHEEL_DOWN) {
        act(sitter, event.kind == EVENT_WHEEL_UP ? ACTION_ZOOM_IN : ACTION_ZOOM_OUT);
        return false;
    }
    /* A quick drag skips cells, which a stroke fills in. */
    const struct site to = {CLAMP(event.x, -1, 1000), CLAMP(event.y, -1, 1000)};
    const struct site from = event.kind == EVENT_CLICK ? to : memory->brush;
    const int length = GREATER(GREATER(abs(to.x - from.x), abs(to.y - from.y)), 1);
    bool painted = false;
    for (int i = 1; i <= length; i++)
        painted |= paint_cell(sitter, from.x + (to.x - from.x) * i / length,
                              from.y + (to.y - from.y) * i / length, !event.secondary);
    memory->brush = to;
    return painted;
}

const struct look ising_look = {
    .model = &ising_model,
    .traces = 2,
    .side_by_side = true,
    .memory_size = sizeof(struct memory),
    .speed = speed,
    .fit = fit,
    .picture_size = picture_size,
    .draw = draw,
    .add_notes = add_notes,
    .act = act,
    .point = point,
};
