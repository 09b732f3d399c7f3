/* A row for each parameter: a slider, or a choice between arrows. */
#ifndef TUI_CONTROLS_H
#define TUI_CONTROLS_H

#include "engine/grid.h"
#include "tui/stage.h"

struct controls {
    struct settings settings; /* with no model, there are no controls */
    size_t first;             /* the parameter on the top row; the others follow round */
    size_t chosen;
    const struct grid *grid; /* in a scan, a parameter with a list picks among its values */
};

/* The first number that has a slider comes first, and is chosen. */
struct controls controls_of(const struct settings *settings);

bool controls_listed(const struct controls *controls, size_t parameter);
void controls_choose(struct controls *controls, int direction);

/* The chosen parameter's value some steps away, or at a share of the way along its slider. */
union value controls_nudged(const struct controls *controls, int steps);
union value controls_dragged(const struct controls *controls, double share);

int controls_rows(const struct controls *controls, int width);
void controls_draw(const struct controls *controls, struct stage *stage, struct canvas canvas);

#endif
