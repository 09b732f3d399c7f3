#include "tui/table.h"

#include "base/memory.h"
#include "plot/dots.h"

#include <math.h>
#include <stdlib.h>

/* A wide table has headings, and columns for tau and for the distance from the exact value. */
enum { NARROW = 52, WIDE = 78, WIDEST = 92, MOST_ROWS = 14, VERDICT_WIDTH = 8 };

void table_add_row(struct table *table, struct table_row row)
{
    table->rows = make_room(table->rows, table->row_count, sizeof *table->rows);
    table->rows[table->row_count++] = row;
}

void table_add_note(struct table *table, enum colour colour, struct text text)
{
    if (table->note_count < MAX_NOTES)
        table->notes[table->note_count++] = (struct note){text, colour};
}

void table_free(struct table *table)
{
    free(table->rows);
}

int table_height(const struct table *table, int width)
{
    return (int)(LESSER(table->row_count, MOST_ROWS) + table->note_count) + (width >= WIDE);
}

enum colour verdict_colour(enum verdict verdict)
{
    if (verdict == VERDICT_OK)
        return COLOUR_GOOD;
    return verdict == VERDICT_SHORT || verdict == VERDICT_DRIFTING ? COLOUR_CAUTION : COLOUR_BAD;
}

struct text value_with_error(double value, double error)
{
    struct text text = text_rounded(value, error);
    if (!isnan(value) && error > 0)
        text_append(&text, " ± %s", text_rounded(error, error).chars);
    return text;
}

enum column { VALUE, ERROR, EXACT, DISTANCE, TAU, VERDICT, COLUMNS };

struct line {
    struct text cells[COLUMNS];
};

static struct line line_of(const struct result *result, bool wide)
{
    struct line line = {.cells[VALUE] = text_rounded(result->value, result->error),
                        .cells[VERDICT] = text_of("%s", verdict_name(result->verdict))};
    if (isnan(result->value))
        return (struct line){.cells[VALUE] = text_of("–")};
    if (result->error > 0)
        line.cells[ERROR] =
            text_of("±%s%s", wide ? " " : "", text_rounded(result->error, result->error).chars);
    if (!isnan(result->exact))
        line.cells[EXACT] =
            text_of("%s%s", wide ? "" : "=", text_rounded(result->exact, result->error).chars);
    const double distance = fabs(result->value - result->exact) / result->error;
    if (distance < 1e4 && wide)
        line.cells[DISTANCE] = text_of("%.*f errors", distance < 9.95, distance);
    else if (distance < 9.5 && result->verdict != VERDICT_DRIFTING)
        text_append(&line.cells[VERDICT], " %.*fσ", result->verdict == VERDICT_OK, distance);
    if (wide)
        line.cells[TAU] = text_rounded(result->tau, result->tau_error);
    return line;
}

static void draw_abridged(struct canvas row, struct style style, const char *text)
{
    if (canvas_text(row, 0, 0, style, text) > row.area.width)
        canvas_put(row, row.area.width - 1, 0, L'…', style);
}

/* Columns are laid from the right, and the label has what is left. */
static void draw_line(struct canvas row, const int *widths, const struct line *line,
                      const struct style *styles, const char *label)
{
    int label_room = 0;
    for (int column = COLUMNS - 1; column >= 0; column--) {
        const char *text = line->cells[column].chars;
        if (widths[column] == 0)
            continue;
        const struct canvas cell = canvas_cut_right(&row, widths[column] + 1);
        if (column == ERROR || column == VERDICT)
            canvas_text(cell, 1, 0, styles[column], text);
        else
            label_room = canvas_text_before(cell, cell.area.width, 0, styles[column], text);
    }
    row.area.width += GREATER(label_room - 1, 0);
    draw_abridged(row, styles[VALUE], label);
}

static void fit_columns(struct canvas canvas, const struct line *lines, int count, int *widths)
{
    static const int wide[COLUMNS] = {11, 11, 11, 12, 8, VERDICT_WIDTH + 2};
    static const int narrow[COLUMNS] = {[VALUE] = 7, [ERROR] = 7, [VERDICT] = VERDICT_WIDTH};
    int total = 0;
    for (int column = 0; column < COLUMNS; column++) {
        widths[column] = (canvas.area.width >= WIDE ? wide : narrow)[column];
        for (int i = 0; i < count; i++)
            widths[column] =
                GREATER(widths[column], canvas_text_width(canvas, lines[i].cells[column].chars));
        total += widths[column] + (widths[column] > 0);
    }
    if (canvas.area.width - total < 6)
        widths[EXACT] = 0;
}

static void draw_rows(const struct table *table, struct stage *stage, struct canvas canvas)
{
    const bool wide = canvas.area.width >= WIDE;
    const struct canvas headings = canvas_cut_top(&canvas, wide && canvas.area.height > 2);
    const int shown = LESSER((int)table->row_count, canvas.area.height);
    int top = 0;
    for (int i = shown; i < (int)table->row_count && table->rows[i].item <= table->chosen; i++)
        top++;

    struct line *lines = allocate(shown, sizeof *lines);
    for (int i = 0; i < shown; i++)
        lines[i] = line_of(&table->rows[top + i].result, wide);
    int widths[COLUMNS];
    fit_columns(canvas, lines, shown, widths);

    const struct style faint = INK(COLOUR_FAINT);
    const struct line names = {{{"value"}, {"  error"}, {"exact"}, {"off by"}, {"τ"}, {"verdict"}}};
    draw_line(headings, widths, &names,
              (struct style[COLUMNS]){faint, faint, faint, faint, faint, faint}, "");
    for (int i = 0; i < shown; i++) {
        const struct table_row *row = &table->rows[top + i];
        const struct style own = row->item == table->chosen ? BOLD(row->colour) : INK(row->colour);
        const struct style styles[COLUMNS] = {own,   own, INK(COLOUR_EXACT),
                                              faint, own, INK(verdict_colour(row->result.verdict))};
        stage_add_spot(stage, SPOT_ITEM, row->item, canvas_row(canvas, i));
        struct canvas line = canvas_row(canvas, i);
        if (row->marked)
            canvas_put(canvas_cut_left(&line, 2), 0, 0, dots_marker(row->colour, false), own);
        draw_line(line, widths, &lines[i], styles,
                  row->brief && canvas.area.width < NARROW ? row->brief : row->label.chars);
    }
    free(lines);
}

void table_draw(const struct table *table, struct stage *stage, struct canvas canvas)
{
    canvas = canvas_cut_left(&canvas, WIDEST);
    /* Notes give way to a table that would otherwise fit whole. */
    const int rows = (int)table->row_count, height = canvas.area.height;
    const int least_rows = rows <= height - table->first_note_vital ? rows : height / 2;
    const int notes = CLAMP(height - least_rows, 0, (int)table->note_count);
    const int wanted = table_height(table, canvas.area.width) - (int)table->note_count;
    draw_rows(table, stage, canvas_cut_top(&canvas, LESSER(height - notes, wanted)));
    for (int i = 0; i < notes; i++)
        draw_abridged(canvas_row(canvas, i), INK(table->notes[i].colour),
                      table->notes[i].text.chars);
}
