/* Gives curses the cells that have changed. Nothing is sent until curses is refreshed. */
#ifndef TUI_TERMINAL_PAINTER_H
#define TUI_TERMINAL_PAINTER_H

#include "plot/canvas.h"
#include "tui/terminal/palette.h"

struct painter {
    struct palette palette;
    bool hide_seams;
    int width, height;
    struct cell *shown;
    int next_row; /* where the pictures go on from, so that every part has its turn */
};

enum { PAINTER_MAX_WIDTH = 1024, PAINTER_MAX_HEIGHT = 512 };

/* Starts again from an empty screen of this size. */
void painter_reset(struct painter *painter, int width, int height);
void painter_destroy(struct painter *painter);

/* Roughly the bytes that it takes to bring the screen up to date. */
struct paint_cost {
    double text, pictures;
};

struct paint_cost painter_cost(const struct painter *painter, struct canvas canvas);

void painter_paint_all(struct painter *painter, struct canvas canvas);

/* Also blanks whatever would be misleading where a picture has still to come. */
void painter_paint_text(struct painter *painter, struct canvas canvas, int from_row, int end_row);

/* Paints whole rows until about `bytes` are spent. Returns whether that was all of them. */
bool painter_paint_pictures(struct painter *painter, struct canvas canvas, double bytes);

#endif
