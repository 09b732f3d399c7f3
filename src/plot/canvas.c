#include "plot/canvas.h"

#include "base/memory.h"
#include "plot/glyphs.h"

#include <stdlib.h>
#include <string.h>

struct canvas canvas_create(int width, int height, enum glyph_set glyphs, bool coloured)
{
    /* The spare row lets an empty view at the far edge point at something. */
    const struct canvas canvas = {
        .cells = allocate((size_t)(width + 1) * (height + 1), sizeof(struct cell)),
        .stride = width,
        .area = {0, 0, width, height},
        .glyphs = glyphs,
        .coloured = coloured,
    };
    canvas_clear(canvas);
    return canvas;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    canvas->cells = NULL;
}

struct canvas canvas_part(struct canvas canvas, struct rect part)
{
    const struct rect area = canvas.area;
    const int left = CLAMP(part.x, 0, area.width), top = CLAMP(part.y, 0, area.height);
    const int right = CLAMP(part.x + part.width, left, area.width);
    const int bottom = CLAMP(part.y + part.height, top, area.height);
    canvas.cells = canvas_cell(canvas, left, top);
    canvas.area = (struct rect){area.x + left, area.y + top, right - left, bottom - top};
    return canvas;
}

struct canvas canvas_row(struct canvas canvas, int y)
{
    return canvas_part(canvas, (struct rect){0, y, canvas.area.width, 1});
}

struct canvas canvas_cut_top(struct canvas *canvas, int height)
{
    const struct canvas strip =
        canvas_part(*canvas, (struct rect){0, 0, canvas->area.width, height});
    *canvas = canvas_part(
        *canvas, (struct rect){0, strip.area.height, canvas->area.width, canvas->area.height});
    return strip;
}

struct canvas canvas_cut_left(struct canvas *canvas, int width)
{
    const struct canvas strip =
        canvas_part(*canvas, (struct rect){0, 0, width, canvas->area.height});
    *canvas = canvas_part(
        *canvas, (struct rect){strip.area.width, 0, canvas->area.width, canvas->area.height});
    return strip;
}

struct canvas canvas_cut_bottom(struct canvas *canvas, int height)
{
    struct canvas strip = *canvas;
    *canvas = canvas_cut_top(&strip, strip.area.height - height);
    return strip;
}

struct canvas canvas_cut_right(struct canvas *canvas, int width)
{
    struct canvas strip = *canvas;
    *canvas = canvas_cut_left(&strip, strip.area.width - width);
    return strip;
}

static struct cell cell_of(struct canvas canvas, wchar_t glyph, struct style style)
{
    const wchar_t *substitute = glyph_substitute(canvas.glyphs, glyph);
    return (struct cell){substitute ? *substitute : glyph, style};
}

void canvas_put(struct canvas canvas, int x, int y, wchar_t glyph, struct style style)
{
    if (x >= 0 && x < canvas.area.width && y >= 0 && y < canvas.area.height)
        *canvas_cell(canvas, x, y) = cell_of(canvas, glyph, style);
}

void canvas_fill(struct canvas canvas, wchar_t glyph, struct style style)
{
    const struct cell cell = cell_of(canvas, glyph, style);
    for (int y = 0; y < canvas.area.height; y++)
        for (int x = 0; x < canvas.area.width; x++)
            *canvas_cell(canvas, x, y) = cell;
}

void canvas_clear(struct canvas canvas)
{
    canvas_fill(canvas, L' ', INK(COLOUR_PLAIN));
}

void canvas_mark_picture(struct canvas canvas)
{
    for (int y = 0; y < canvas.area.height; y++)
        for (int x = 0; x < canvas.area.width; x++)
            canvas_cell(canvas, x, y)->style.flags |= CELL_PICTURE;
}

int canvas_heading(struct canvas *canvas, const char *title, struct style style)
{
    const struct canvas line = canvas_cut_top(canvas, 1);
    canvas_fill(line, L'─', INK(COLOUR_FAINT));
    struct text shown = text_of("%s", title);
    for (size_t end = strlen(shown.chars); end > 0; end--)
        if (strncmp(&shown.chars[end], "  ", 2) == 0 &&
            canvas_text_width(line, shown.chars) >= line.area.width)
            shown.chars[end] = '\0';
    return *title ? canvas_text(line, 0, 0, style, text_of(" %s ", shown.chars).chars) : 0;
}

struct canvas canvas_box(struct canvas canvas, const char *title, struct style title_style)
{
    const struct style faint = INK(COLOUR_FAINT);
    const struct canvas left = canvas_cut_left(&canvas, 1);
    const struct canvas sides[] = {left, canvas_cut_right(&canvas, 1)};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        canvas_fill(sides[side], L'│', faint);
        canvas_put(sides[side], 0, 0, L"┌┐"[side], faint);
        canvas_put(sides[side], 0, canvas.area.height - 1, L"└┘"[side], faint);
    }
    canvas_heading(&canvas, title, title_style);
    canvas_fill(canvas_cut_bottom(&canvas, 1), L'─', faint);
    return canvas;
}
