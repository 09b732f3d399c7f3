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

#define INK(colour) ((struct style){.ink = (uint8_t)(colour)})
#define BOLD(colour) ((struct style){.ink = (uint8_t)(colour), .flags = CELL_BOLD})

static inline bool rect_contains(struct rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline struct cell *canvas_cell(struct canvas canvas, int x, int y)
{
    return &canvas.cells[y * canvas.stride + x];
}

struct canvas canvas_create(int width, int height, enum glyph_set glyphs, bool coloured);
void canvas_free(struct canvas *canvas);

/* A view of as much of `part` as lies within the canvas. */
struct canvas canvas_part(struct canvas canvas, struct rect part);
struct canvas canvas_row(struct canvas canvas, int y);

/* Each cuts a strip off one side of the canvas, and returns the strip. */
struct canvas canvas_cut_top(struct canvas *canvas, int height);
struct canvas canvas_cut_bottom(struct canvas *canvas, int height);
struct canvas canvas_cut_left(struct canvas *canvas, int width);
struct canvas canvas_cut_right(struct canvas *canvas, int width);

void canvas_put(struct canvas canvas, int x, int y, wchar_t glyph, struct style style);
void canvas_fill(struct canvas canvas, wchar_t glyph, struct style style);
void canvas_clear(struct canvas canvas);
void canvas_mark_picture(struct canvas canvas);

/* Draws a border with a title, and returns what lies inside it. */
struct canvas canvas_box(struct canvas canvas, const char *title, struct style title_style);

/* Draws a title on a line across the top, which it cuts off. Returns the column after the title.
 * Parts of it that begin with two spaces are dropped whole if they do not fit. */
int canvas_heading(struct canvas *canvas, const char *title, struct style style);

/* Text starts at x or ends before it. Each returns the column at its other end. */
int canvas_text(struct canvas canvas, int x, int y, struct style style, const char *text);
int canvas_text_before(struct canvas canvas, int x, int y, struct style style, const char *text);
void canvas_text_centred(struct canvas canvas, int y, struct style style, const char *text);
int canvas_text_width(struct canvas canvas, const char *text);

/* Flows text from the top, breaking lines at spaces. Returns the rows that all of it needs. */
int canvas_paragraphs(struct canvas canvas, struct style style, const char *text);
int canvas_rows_needed(struct canvas canvas, int width, const char *text);

#endif
