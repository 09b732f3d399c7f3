#include "tui/terminal/painter.h"

#include "base/memory.h"
#include "tui/terminal/seams.h"

#include <curses.h>
#include <stdlib.h>

/* Typical lengths of what curses sends. */
enum { MOVE_BYTES = 5, STYLE_BYTES = 14, WIDE_BYTES = 3, BLOCK_BYTES = 5 };

static const struct cell BLANK = {.glyph = L' '};
static const struct cell AWAITED = {.glyph = L' ', .style.flags = CELL_PICTURE};

void painter_reset(struct painter *painter, int width, int height)
{
    painter_destroy(painter);
    painter->width = CLAMP(width, 1, PAINTER_MAX_WIDTH);
    painter->height = CLAMP(height, 1, PAINTER_MAX_HEIGHT);
    painter->next_row = 0;
    painter->shown = allocate((size_t)painter->width * painter->height, sizeof *painter->shown);
    for (int i = 0; i < painter->width * painter->height; i++)
        painter->shown[i] = BLANK;

    resize_term(painter->height, painter->width);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);
    erase();
    clearok(curscr, TRUE);
    wnoutrefresh(stdscr); /* or reading a key would refresh it, outside any frame */
}

void painter_destroy(struct painter *painter)
{
    free(painter->shown);
}

static bool same_style(struct style a, struct style b)
{
    return a.ink == b.ink && a.paper == b.paper && a.flags == b.flags;
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return a->glyph == b->glyph && same_style(a->style, b->style);
}

static bool is_picture(const struct cell *cell)
{
    return cell->style.flags & CELL_PICTURE;
}

static bool is_blank(const struct cell *cell)
{
    return cell->glyph == L' ' && cell->style.paper == COLOUR_PLAIN &&
           !(cell->style.flags & CELL_REVERSE);
}

/* The part of a row that is both on the canvas and on the screen. */
struct row {
    int y, width;
    const struct cell *wanted;
    struct cell *shown;
};

static int row_count(const struct painter *painter, struct canvas canvas)
{
    return LESSER(painter->height, canvas.area.height);
}

static struct row row_at(const struct painter *painter, struct canvas canvas, int y)
{
    return (struct row){y, LESSER(painter->width, canvas.area.width), canvas_cell(canvas, 0, y),
                        &painter->shown[y * painter->width]};
}

static int glyph_bytes(const struct cell *cell)
{
    return cell->glyph < 128 ? 1 : cell->style.paper == COLOUR_PLAIN ? WIDE_BYTES : BLOCK_BYTES;
}

static struct paint_cost row_cost(struct row row)
{
    int bytes[2] = {0, 0}, cursor = -MOVE_BYTES;
    struct style pen = BLANK.style;
    for (int x = 0; x < row.width; x++) {
        const struct cell *cell = &row.wanted[x];
        if (same_cell(cell, &row.shown[x]))
            continue;
        int *sum = &bytes[is_picture(cell)];
        *sum += LESSER(WIDE_BYTES * (x - cursor), MOVE_BYTES) + glyph_bytes(cell);
        *sum += same_style(cell->style, pen) ? 0 : STYLE_BYTES;
        pen = cell->style;
        cursor = x + 1;
    }
    return (struct paint_cost){.text = bytes[false], .pictures = bytes[true]};
}

struct paint_cost painter_cost(const struct painter *painter, struct canvas canvas)
{
    struct paint_cost total = {0, 0};
    for (int y = 0; y < row_count(painter, canvas); y++) {
        const struct paint_cost cost = row_cost(row_at(painter, canvas, y));
        total.text += cost.text;
        total.pictures += cost.pictures;
    }
    return total;
}

/* With few colours, a role may have only the default ink. It fills an area in reverse video. */
static struct style made_visible(enum colour_depth depth, struct style style)
{
    if (depth == DEPTH_NONE || style.paper == COLOUR_PLAIN ||
        palette_number(depth, style.paper) != palette_number(depth, COLOUR_PLAIN))
        return style;
    return (struct style){style.paper, style.ink, CELL_REVERSE};
}

/* Some fonts' half blocks spill into the next cell, and leave a scratch there when they go. Curses
 * sends that cell again if it is told that the screen holds something else. */
static void wipe_spill(struct row row, int x)
{
    const wchar_t old = row.shown[x].glyph;
    if ((old == L'▄' || old == L'▀') && x + 1 < row.width &&
        row.shown[x + 1].style.paper != COLOUR_PLAIN)
        mvwaddchnstr(curscr, row.y, x + 1, (chtype[]){'?'}, 1);
}

static void paint_cell(struct painter *painter, struct row row, int x, const struct cell *cell)
{
    wipe_spill(row, x);
    row.shown[x] = *cell;
    if (!cell->glyph)
        return;
    /* Curses can erase a run of blanks at a stroke only if they are plain. */
    const struct style style =
        is_blank(cell) ? BLANK.style : made_visible(painter->palette.depth, cell->style);
    const attr_t attributes =
        (style.flags & CELL_BOLD ? A_BOLD : 0) | (style.flags & CELL_REVERSE ? A_REVERSE : 0);
    const bool fills_area = painter->hide_seams && style.paper != COLOUR_PLAIN && !attributes;
    cchar_t character;
    setcchar(&character, (wchar_t[]){fills_area ? seams_stand_in(cell->glyph) : cell->glyph, 0},
             attributes, palette_pair(&painter->palette, style.ink, style.paper), NULL);
    mvadd_wchnstr(row.y, x, &character, 1);
}

static void paint_row(struct painter *painter, struct row row)
{
    for (int x = 0; x < row.width; x++)
        if (!same_cell(&row.wanted[x], &row.shown[x]))
            paint_cell(painter, row, x, &row.wanted[x]);
}

void painter_paint_all(struct painter *painter, struct canvas canvas)
{
    for (int y = 0; y < row_count(painter, canvas); y++)
        paint_row(painter, row_at(painter, canvas, y));
}

/* Text under a picture, or a lattice under a plot: not an older frame of the same thing. */
static bool is_left_over(const struct cell *shown, const struct cell *picture)
{
    return !is_picture(shown) ||
           (shown->style.paper != COLOUR_PLAIN && picture->style.paper == COLOUR_PLAIN);
}

void painter_paint_text(struct painter *painter, struct canvas canvas, int from_row, int end_row)
{
    for (int y = GREATER(from_row, 0); y < LESSER(end_row, row_count(painter, canvas)); y++) {
        const struct row row = row_at(painter, canvas, y);
        for (int x = 0; x < row.width; x++) {
            const struct cell *cell = &row.wanted[x];
            if (!is_picture(cell) && !same_cell(cell, &row.shown[x]))
                paint_cell(painter, row, x, cell);
            else if (is_picture(cell) && is_left_over(&row.shown[x], cell))
                paint_cell(painter, row, x, &AWAITED);
        }
    }
}

bool painter_paint_pictures(struct painter *painter, struct canvas canvas, double bytes)
{
    const int count = row_count(painter, canvas);
    for (int done = 0; done < count; done++) {
        const struct row row = row_at(painter, canvas, painter->next_row % count);
        const double cost = row_cost(row).pictures;
        if (cost > 0 && bytes <= 0)
            return false;
        paint_row(painter, row);
        bytes -= cost;
        painter->next_row = row.y + 1;
    }
    return true;
}
