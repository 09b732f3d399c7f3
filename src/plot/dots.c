#include "plot/dots.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { BRAILLE = 0x2800, BRAILLE_DOTS = 0xff };

static int curve_number(enum colour colour)
{
    return colour >= COLOUR_FIRST && colour <= COLOUR_SIXTH ? (int)(colour - COLOUR_FIRST) : 0;
}

wchar_t dots_marker(enum colour colour, bool hollow)
{
    return (hollow ? L"○□△◇▽☆" : L"●■▲◆▼★")[curve_number(colour)];
}

static void put_braille(struct cell *cell, struct dot dot, enum colour colour)
{
    static const wchar_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    if (cell->glyph >= L'▁' && cell->glyph < L'█')
        return; /* the top of a bar says more */

    /* A cell has one ink, so data must not lend its colour to a guide's dots. */
    const bool guide = cell->style.ink == COLOUR_EXACT || cell->style.ink == COLOUR_FAINT;
    if ((cell->glyph & ~BRAILLE_DOTS) != BRAILLE || (guide && cell->style.ink != colour))
        cell->glyph = BRAILLE;
    cell->glyph |= bits[dot.y % DOTS_DOWN][dot.x % DOTS_ACROSS];
    cell->style.ink = (uint8_t)colour;
    if (colour != COLOUR_FAINT)
        cell->style.flags |= CELL_BOLD; /* braille is thin in most fonts */
}

static wchar_t coarse_glyph(struct canvas canvas, const struct cell *cell, int row, struct pen pen)
{
    if (pen.dashed || pen.colour == COLOUR_FAINT)
        return L"'--."[row];
    if (canvas.glyphs == GLYPHS_ASCII || (!canvas.coloured && curve_number(pen.colour) > 0))
        return L"*+x%~&"[curve_number(pen.colour)];
    const wchar_t half = row < DOTS_DOWN / 2 ? L'▀' : L'▄', other = half == L'▀' ? L'▄' : L'▀';
    return cell->style.ink == pen.colour && (cell->glyph == other || cell->glyph == L'█') ? L'█'
                                                                                          : half;
}

static void put_dot(struct canvas canvas, struct dot dot, struct pen pen)
{
    const int x = dot.x / DOTS_ACROSS, y = dot.y / DOTS_DOWN;
    if (dot.x < 0 || dot.y < 0 || x >= canvas.area.width || y >= canvas.area.height)
        return;
    struct cell *cell = canvas_cell(canvas, x, y);
    if (pen.dashed && cell->glyph == L'░')
        return;
    if (canvas.glyphs == GLYPHS_BRAILLE && (canvas.coloured || curve_number(pen.colour) == 0))
        put_braille(cell, dot, pen.colour);
    else
        *cell = (struct cell){coarse_glyph(canvas, cell, dot.y % DOTS_DOWN, pen), INK(pen.colour)};
}

void dots_line(struct canvas canvas, struct dot from, struct dot to, struct pen pen)
{
    const int across = to.x - from.x, down = to.y - from.y;
    const int length = GREATER(GREATER(abs(across), abs(down)), 1);
    for (int i = 0; i <= length; i++) {
        const struct dot dot = {(2 * (from.x * length + across * i) + length) / (2 * length),
                                (2 * (from.y * length + down * i) + length) / (2 * length)};
        if (!pen.dashed || (abs(across) >= abs(down) ? dot.x : dot.y) % 3 != 2)
            put_dot(canvas, dot, pen);
    }
}

void dots_bar(struct canvas canvas, int x, double height, enum colour colour)
{
    static const wchar_t *const eighths[GLYPHS_COUNT] = {
        [GLYPHS_BRAILLE] = L"▁▂▃▄▅▆▇█",
        [GLYPHS_BLOCKS] = L"__▄▄▄▄██",
        [GLYPHS_ASCII] = L"__..::##",
    };
    /* A filled space has no hairlines, and a curve can be drawn over it. */
    const struct style solid = canvas.coloured ? (struct style){.paper = (uint8_t)colour}
                                               : (struct style){.flags = CELL_REVERSE};
    int left = height > 0 ? (int)fmax(round(8 * fmin(height, canvas.area.height)), 1) : 0;
    for (int y = canvas.area.height - 1; left > 0; y--, left -= 8)
        if (left < 8 || canvas.glyphs == GLYPHS_ASCII)
            canvas_put(canvas, x, y, eighths[canvas.glyphs][LESSER(left, 8) - 1], INK(colour));
        else
            canvas_put(canvas, x, y, L' ', solid);
}
