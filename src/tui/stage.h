/* What drawing a frame leaves behind: the places that can be clicked and, for export, the plots. */
#ifndef TUI_STAGE_H
#define TUI_STAGE_H

#include "model/ising/lattice.h"
#include "plot/draw.h"

enum spot_kind {
    SPOT_NONE,
    SPOT_TAB,
    SPOT_ACTION,
    SPOT_CONTROL, /* these four have a parameter as their index */
    SPOT_SLIDER,
    SPOT_LESS,
    SPOT_MORE,
    SPOT_ITEM,    /* an observable or a lesson */
    SPOT_PICTURE, /* the scene's own business */
    SPOT_PANEL    /* a panel's heading */
};

struct spot {
    enum spot_kind kind;
    size_t index;
    struct rect area;
};

struct stage {
    bool pictures_only; /* the rest of the last frame still stands */
    bool full;          /* one panel has the screen */
    size_t full_panel;  /* counts round */
    struct spot *spots;
    size_t spot_count;

    bool exporting;
    struct plot *plots;
    size_t plot_count;
    const struct lattice *lattice;
};

void stage_free(struct stage *stage);

/* A later spot covers an earlier one. */
void stage_add_spot(struct stage *stage, enum spot_kind kind, size_t index, struct canvas canvas);
struct spot stage_spot_at(const struct stage *stage, int x, int y);

/* Draws the plot, and takes it over. */
struct frame stage_plot(struct stage *stage, struct canvas canvas, struct plot *plot);

#endif
