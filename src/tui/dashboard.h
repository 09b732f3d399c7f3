/* The layout that every scene shares: a picture over the controls, and beside them the lesson's
 * text, as many plots as fit and the table. */
#ifndef TUI_DASHBOARD_H
#define TUI_DASHBOARD_H

#include "tui/controls.h"
#include "tui/table.h"

enum { MAX_PLOTS = 8 };

typedef void panel_draw(const void *context, struct stage *stage, struct canvas canvas);

struct panel {
    panel_draw *draw;
    const void *context;
    bool wide; /* does not share its rows with another */
};

struct dashboard {
    struct panel picture;
    struct size picture_size;      /* that it would like, in cells */
    struct panel plots[MAX_PLOTS]; /* the most important first */
    size_t plot_count;
    const struct controls *controls;
    struct table table;
    struct text prose_title;
    const char *prose; /* or NULL */
};

/* The least important plot is dropped if there are too many. */
void dashboard_insert(struct dashboard *dashboard, size_t place, struct panel panel);
void dashboard_add(struct dashboard *dashboard, struct panel panel);

void dashboard_draw(const struct dashboard *dashboard, struct stage *stage, struct canvas canvas);

#endif
