/* A lattice as square pixels, two to a cell: scaled up, or reduced to the majority of each
 * block. */
#ifndef PLOT_BITMAP_H
#define PLOT_BITMAP_H

#include "model/ising/lattice.h"
#include "plot/canvas.h"

struct site {
    int x, y;
};

struct viewport {
    int zoom;    /* doublings, from the whole lattice */
    double x, y; /* of its middle from the lattice's, as shares of the sides */
};

/* Where a lattice lies on a canvas. */
struct bitmap {
    struct canvas canvas;
    struct blocks blocks;
    int magnification; /* pixels along a block's side */
};

struct bitmap bitmap_fit(struct canvas canvas, struct size lattice, struct viewport viewport);

/* Each moves one notch on from where the bitmap was drawn, as far as there is anything to see. */
void viewport_zoom(struct viewport *viewport, const struct bitmap *bitmap, int direction);
void viewport_pan(struct viewport *viewport, const struct bitmap *bitmap, struct size lattice,
                  int right, int down);

/* Sites that are set in `marks`, which may be NULL, take the mark's colour. */
void bitmap_draw(const struct bitmap *bitmap, const struct lattice *spins,
                 const struct lattice *marks, enum colour mark);

/* Sets arrows beside one site, if it is in view. */
void bitmap_point_out(const struct bitmap *bitmap, struct site site, enum colour colour);

/* The first site under a cell of the screen; false if there is none. */
bool bitmap_site(const struct bitmap *bitmap, int x, int y, struct site *site);

#endif
