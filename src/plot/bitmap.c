#include "plot/bitmap.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ZOOM = 16 };

enum pixel { PIXEL_NONE, PIXEL_DOWN, PIXEL_UP, PIXEL_MARKED, PIXEL_KINDS };

static int divide_up(int a, int b)
{
    return (a + b - 1) / b;
}

/* The first site of a view of `count` blocks, as near to `offset` as the edges allow. */
static int view_start(int sites, int count, int side, double offset)
{
    return CLAMP((int)((0.5 + offset) * sites) - count * side / 2, 0,
                 GREATER(sites - count * side, 0));
}

struct bitmap bitmap_fit(struct canvas canvas, struct size lattice, struct viewport viewport)
{
    const struct size room = {GREATER(canvas.area.width, 1), GREATER(2 * canvas.area.height, 1)};
    int side =
        GREATER(divide_up(lattice.width, room.width), divide_up(lattice.height, room.height));
    int magnification =
        GREATER(LESSER(room.width / lattice.width, room.height / lattice.height), 1);
    for (int i = 0; i < viewport.zoom; i++) {
        if (side > 1)
            side = divide_up(side, 2);
        else if (4 * magnification <= LESSER(room.width, room.height))
            magnification *= 2;
    }
    const struct size count = {
        LESSER(divide_up(lattice.width, side), room.width / magnification),
        LESSER(divide_up(lattice.height, side), room.height / magnification)};
    const int columns = count.width * magnification,
              rows = divide_up(count.height * magnification, 2);
    return (struct bitmap){
        .canvas =
            canvas_part(canvas, (struct rect){(canvas.area.width - columns) / 2,
                                              (canvas.area.height - rows) / 2, columns, rows}),
        .blocks = {.x = view_start(lattice.width, count.width, side, viewport.x),
                   .y = view_start(lattice.height, count.height, side, viewport.y),
                   .side = side,
                   .count = count},
        .magnification = magnification,
    };
}

void viewport_zoom(struct viewport *viewport, const struct bitmap *bitmap, int direction)
{
    const bool closest = LESSER(bitmap->blocks.count.width, bitmap->blocks.count.height) < 8;
    if (direction < 0 || !closest)
        viewport->zoom = CLAMP(viewport->zoom + direction, 0, MOST_ZOOM);
}

static double panned(double offset, int seen, int sites, int direction)
{
    const double share = fmin((double)seen / sites, 1), limit = (1 - share) / 2;
    return CLAMP(CLAMP(offset, -limit, limit) + direction * share / 4, -limit, limit);
}

void viewport_pan(struct viewport *viewport, const struct bitmap *bitmap, struct size lattice,
                  int right, int down)
{
    const struct blocks *blocks = &bitmap->blocks;
    viewport->x = panned(viewport->x, blocks->count.width * blocks->side, lattice.width, right);
    viewport->y = panned(viewport->y, blocks->count.height * blocks->side, lattice.height, down);
}

/* Unmarked cells share one pair of colours, which costs a link a fraction of the bytes. */
static struct cell cell_for(struct canvas canvas, enum pixel top, enum pixel bottom,
                            enum colour mark)
{
    const enum colour colours[PIXEL_KINDS] = {COLOUR_PLAIN, COLOUR_SPIN_DOWN, COLOUR_SPIN_UP, mark};
    const enum pixel ink = GREATER(top, bottom), other = LESSER(top, bottom);
    const wchar_t *shapes = canvas.glyphs == GLYPHS_ASCII ? L" \"o#" : L" ▀▄█";
    struct cell cell = {.style = {(uint8_t)colours[ink], COLOUR_SPIN_DOWN, CELL_PICTURE}};
    if (ink == PIXEL_MARKED && (!canvas.coloured || canvas.glyphs == GLYPHS_ASCII)) {
        cell.glyph = canvas.glyphs == GLYPHS_ASCII ? L':' : L'▒';
    } else if (ink == PIXEL_DOWN &&
               (other != PIXEL_NONE || !canvas.coloured || canvas.glyphs == GLYPHS_ASCII)) {
        cell.glyph = shapes[0];
        cell.style.ink = COLOUR_SPIN_UP;
    } else {
        cell.glyph = shapes[(top == ink) + 2 * (bottom == ink)];
        if (other != ink)
            cell.style.paper = (uint8_t)colours[other];
    }
    return cell;
}

static uint8_t *read_pixels(struct blocks blocks, const struct lattice *spins,
                            const struct lattice *marks)
{
    const size_t count = (size_t)blocks.count.width * blocks.count.height;
    uint8_t *pixels = allocate(count, 1);
    bool *set = allocate(count, sizeof *set);
    lattice_majority(spins, blocks, set);
    for (size_t i = 0; i < count; i++)
        pixels[i] = set[i] ? PIXEL_UP : PIXEL_DOWN;
    if (marks) {
        blocks.staggered = false;
        lattice_majority(marks, blocks, set);
        for (size_t i = 0; i < count; i++)
            pixels[i] = set[i] ? PIXEL_MARKED : pixels[i];
    }
    free(set);
    return pixels;
}

void bitmap_draw(const struct bitmap *bitmap, const struct lattice *spins,
                 const struct lattice *marks, enum colour mark)
{
    const struct canvas canvas = bitmap->canvas;
    struct cell cells[PIXEL_KINDS][PIXEL_KINDS];
    for (enum pixel top = PIXEL_DOWN; top < PIXEL_KINDS; top++)
        for (enum pixel bottom = PIXEL_NONE; bottom < PIXEL_KINDS; bottom++)
            cells[top][bottom] = cell_for(canvas, top, bottom, mark);

    uint8_t *pixels = read_pixels(bitmap->blocks, spins, marks);
    const struct size count = bitmap->blocks.count;
    for (int y = 0; y < canvas.area.height; y++) {
        const int top = 2 * y / bitmap->magnification, bottom = (2 * y + 1) / bitmap->magnification;
        for (int x = 0; x < canvas.area.width; x++) {
            const uint8_t *column = &pixels[x / bitmap->magnification];
            *canvas_cell(canvas, x, y) =
                cells[column[top * count.width]]
                     [bottom < count.height ? column[bottom * count.width] : PIXEL_NONE];
        }
    }
    free(pixels);
}

void bitmap_point_out(const struct bitmap *bitmap, struct site site, enum colour colour)
{
    const struct blocks *blocks = &bitmap->blocks;
    const int size = bitmap->magnification;
    if (site.x < blocks->x || site.y < blocks->y)
        return;
    const int left = (site.x - blocks->x) / blocks->side * size;
    const int top = (site.y - blocks->y) / blocks->side * size;
    const struct style style = {.ink = (uint8_t)colour, .flags = CELL_BOLD | CELL_REVERSE};
    for (int y = top / 2; y <= (top + size - 1) / 2; y++) {
        canvas_put(bitmap->canvas, left - 1, y, L'▸', style);
        canvas_put(bitmap->canvas, left + size, y, L'◂', style);
    }
}

bool bitmap_site(const struct bitmap *bitmap, int x, int y, struct site *site)
{
    const struct rect area = bitmap->canvas.area;
    const struct blocks *blocks = &bitmap->blocks;
    *site = (struct site){blocks->x + (x - area.x) / bitmap->magnification * blocks->side,
                          blocks->y + 2 * (y - area.y) / bitmap->magnification * blocks->side};
    return rect_contains(area, x, y);
}
