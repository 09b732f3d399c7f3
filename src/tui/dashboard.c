#include "tui/dashboard.h"

#include "base/memory.h"

#include <string.h>

enum {
    LEAST_COLUMN = 30,        /* beside the picture */
    TWO_COLUMNS = 100,        /* from this width plots stand in pairs */
    LEAST_PLOT_ROWS = 6,      /* for the first two plots */
    EXTRA_PLOT_ROWS = 9,      /* for any more */
    ROWS_FOR_PLOTS = 15,      /* that the table must leave */
    SCROLLING_TABLE_ROWS = 3, /* are enough where most of it is out of sight anyway */
    LEAST_CONTROL_ROWS = 3,
    CONTROLS_WIDTH = 34
};

void dashboard_insert(struct dashboard *dashboard, size_t place, struct panel panel)
{
    place = LESSER(place, dashboard->plot_count);
    if (place == MAX_PLOTS)
        return;
    dashboard->plot_count = LESSER(dashboard->plot_count + 1, MAX_PLOTS);
    memmove(&dashboard->plots[place + 1], &dashboard->plots[place],
            (dashboard->plot_count - 1 - place) * sizeof panel);
    dashboard->plots[place] = panel;
}

void dashboard_add(struct dashboard *dashboard, struct panel panel)
{
    dashboard_insert(dashboard, MAX_PLOTS, panel);
}

/* Panel 0 is the picture, and the plots follow. */
static void draw_panel(const struct dashboard *dashboard, size_t number, struct stage *stage,
                       struct canvas canvas)
{
    const struct panel *panel = number == 0 ? &dashboard->picture : &dashboard->plots[number - 1];
    if (stage->pictures_only && number > 0)
        return;
    canvas_clear(canvas);
    panel->draw(panel->context, stage, canvas);
    stage_add_spot(stage, SPOT_PANEL, number, canvas_row(canvas, 0));
}

static int rows_of_plots(const struct dashboard *dashboard, size_t count, int columns)
{
    int wide = 0;
    for (size_t i = 0; i < count; i++)
        wide += dashboard->plots[i].wide;
    return wide + ((int)count - wide + columns - 1) / columns;
}

static void draw_plots(const struct dashboard *dashboard, struct stage *stage, struct canvas canvas)
{
    const int columns = canvas.area.width >= TWO_COLUMNS ? 2 : 1;
    size_t count = dashboard->plot_count;
    while (count > 0 && rows_of_plots(dashboard, count, columns) *
                                (count > 2 ? EXTRA_PLOT_ROWS : LEAST_PLOT_ROWS) >
                            canvas.area.height)
        count--;

    size_t narrow[MAX_PLOTS] = {0}, narrow_count = 0;
    int rows = rows_of_plots(dashboard, count, columns);
    for (size_t i = 0; i < count; i++) {
        if (dashboard->plots[i].wide)
            draw_panel(dashboard, i + 1, stage,
                       canvas_cut_top(&canvas, canvas.area.height / rows--));
        else
            narrow[narrow_count++] = i + 1;
    }
    for (size_t i = 0; rows > 0; rows--) {
        /* The first stands alone if one must: it matters most. */
        const bool pair = narrow_count - i > (size_t)(rows - 1) * columns + 1;
        struct canvas row = canvas_cut_top(&canvas, (canvas.area.height + rows - 1) / rows);
        if (pair) {
            draw_panel(dashboard, narrow[i++], stage,
                       canvas_cut_left(&row, row.area.width / 2 - 1));
            canvas_cut_left(&row, 2);
        }
        draw_panel(dashboard, narrow[i++], stage, row);
    }
}

static void draw_prose(const struct dashboard *dashboard, struct canvas *canvas)
{
    if (!dashboard->prose)
        return;
    const int margins = 4, width = GREATER(canvas->area.width - margins, 1);
    const int rows = canvas_rows_needed(*canvas, width, dashboard->prose);
    const struct canvas inside = canvas_box(canvas_cut_top(canvas, rows + 2),
                                            dashboard->prose_title.chars, BOLD(COLOUR_ACCENT));
    canvas_paragraphs(canvas_part(inside, (struct rect){1, 0, width, rows}), INK(COLOUR_PLAIN),
                      dashboard->prose);
}

static void draw_table(const struct dashboard *dashboard, struct stage *stage, struct canvas canvas)
{
    if (!stage->pictures_only)
        table_draw(&dashboard->table, stage, canvas);
}

/* The rows that the table may take from the plots. */
static int table_rows_beside(const struct table *table, struct canvas right)
{
    int room = right.area.height - ROWS_FOR_PLOTS;
    if ((int)table->row_count > 2 * room)
        room = LESSER(room, SCROLLING_TABLE_ROWS);
    if (room < 2 + table->first_note_vital)
        return table->first_note_vital;
    return LESSER(room, table_height(table, right.area.width));
}

static void draw_beside(const struct dashboard *dashboard, struct stage *stage, struct canvas right)
{
    struct canvas left = canvas_cut_left(&right, dashboard->picture_size.width);
    canvas_cut_left(&right, right.area.width > 2 * LEAST_COLUMN ? 2 : 1);
    draw_prose(dashboard, &right);

    /* The table stands under the picture if that leaves room for it. */
    const int spare = left.area.height - dashboard->picture_size.height;
    const int wanted = table_height(&dashboard->table, left.area.width);
    const bool under =
        left.area.width > CONTROLS_WIDTH && spare - LEAST_CONTROL_ROWS >= LESSER(wanted, 5);
    const int control_rows = LESSER(controls_rows(dashboard->controls, left.area.width),
                                    GREATER(spare - (under ? wanted : 0), LEAST_CONTROL_ROWS));
    controls_draw(dashboard->controls, stage, canvas_cut_bottom(&left, control_rows));
    draw_table(dashboard, stage,
               under ? canvas_cut_bottom(&left, LESSER(spare - control_rows, wanted + 1))
                     : canvas_cut_bottom(&right, table_rows_beside(&dashboard->table, right)));
    draw_panel(dashboard, 0, stage, left);
    draw_plots(dashboard, stage, right);
}

static void draw_stacked(const struct dashboard *dashboard, struct stage *stage,
                         struct canvas canvas)
{
    draw_prose(dashboard, &canvas);
    const int spare = canvas.area.height - dashboard->picture_size.height;
    const bool with_table = canvas.area.width >= CONTROLS_WIDTH + LEAST_COLUMN;
    const int wanted = GREATER(controls_rows(dashboard->controls, CONTROLS_WIDTH),
                               with_table ? table_height(&dashboard->table, LEAST_COLUMN) : 0);
    struct canvas strip = canvas_cut_bottom(&canvas, LESSER(wanted, GREATER(spare, 2)));
    if (with_table) {
        controls_draw(dashboard->controls, stage, canvas_cut_left(&strip, CONTROLS_WIDTH));
        canvas_cut_left(&strip, 1);
        draw_table(dashboard, stage, strip);
    } else {
        controls_draw(dashboard->controls, stage, strip);
    }
    if (spare - wanted >= LEAST_PLOT_ROWS)
        draw_plots(dashboard, stage, canvas_cut_bottom(&canvas, spare - wanted));
    draw_panel(dashboard, 0, stage, canvas);
}

static void draw_full(const struct dashboard *dashboard, struct stage *stage, struct canvas canvas)
{
    const size_t number = stage->full_panel % (dashboard->plot_count + 2);
    if (dashboard->controls->settings.model)
        controls_draw(dashboard->controls, stage, canvas_cut_bottom(&canvas, 1));
    if (number <= dashboard->plot_count)
        draw_panel(dashboard, number, stage, canvas);
    else
        draw_table(dashboard, stage, canvas);
}

void dashboard_draw(const struct dashboard *dashboard, struct stage *stage, struct canvas canvas)
{
    if (stage->full)
        draw_full(dashboard, stage, canvas);
    else if (canvas.area.width - dashboard->picture_size.width > LEAST_COLUMN)
        draw_beside(dashboard, stage, canvas);
    else
        draw_stacked(dashboard, stage, canvas);
}
