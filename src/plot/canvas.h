/* A grid of character cells, and views of parts of it. Drawing outside a view does nothing. */
#ifndef PLOT_CANVAS_H
#define PLOT_CANVAS_H

#include "base/text.h"
#include "plot/colour.h"

/* A canvas holds only characters of its set: others are replaced as they are drawn. */
enum glyph_set { GLYPHS_BRAILLE, GLYPHS_BLOCKS, GLYPHS_ASCII, GLYPHS_COUNT };

extern const char *const glyph_set_names[GLYPHS_COUNT];

enum cell_flag {
    CELL_BOLD = 1,
    CELL_REVERSE = 2,
    CELL_PICTURE = 4 /* can wait, on a slow link, until the controls and numbers are sent */
};

struct style {
    uint8_t ink, paper; /* enum colour */
    uint8_t flags;      /* enum cell_flag */
};

struct cell {
    wchar_t glyph; /* 0 in the cell that the right half of a wide character covers */
    struct style style;
};

struct rect {
    int x, y, width, height;
};

struct canvas {
    struct cell *cells; /* the top left one */
    int stride;         /* cells from one row to the next */
    struct rect area;   /* on the whole screen */
    enum glyph_set glyphs;
    bool coloured;
};

#define INK(colour) ((struct style){.ink = (colour)})
#define BOLD(colour) ((struct style){.ink = (colour), .flags = CELL_BOLD})

static inline struct cell *canvas_cell(struct canvas canvas, int x, int y)
{
    return &canvas.cells[y * canvas.stride + x];
}

#endif
