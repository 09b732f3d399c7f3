/* Results, a line each: value, error, exact value and verdict. Notes may follow them. */
#ifndef TUI_TABLE_H
#define TUI_TABLE_H

#include "engine/scan.h"
#include "tui/stage.h"

enum { MAX_NOTES = 4 };

struct table_row {
    struct text label;
    const char *brief; /* for a narrow table; or NULL */
    struct result result;
    enum colour colour;
    bool marked; /* with the marker of its curve */
    size_t item; /* what a click chooses */
};

struct note {
    struct text text;
    enum colour colour;
};

struct table {
    struct table_row *rows;
    size_t row_count;
    size_t chosen; /* the item that is kept in view */
    struct note notes[MAX_NOTES];
    size_t note_count;
    bool first_note_vital; /* it is shown where nothing else of the table is */
};

void table_add_row(struct table *table, struct table_row row);
void table_add_note(struct table *table, enum colour colour, struct text text);
void table_free(struct table *table);

/* The rows that it would like. */
int table_height(const struct table *table, int width);
void table_draw(const struct table *table, struct stage *stage, struct canvas canvas);

enum colour verdict_colour(enum verdict verdict);

/* "-1.2065 ± 0.0041" */
struct text value_with_error(double value, double error);

#endif
