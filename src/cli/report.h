/* Rows of results, as an aligned table for people or as CSV for programs. Name the columns, then
 * give the cells from left to right: a row ends by itself after its last column. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "engine/scan.h"

#include <stdio.h>

/* FORMAT_AUTO is a table on a terminal, and CSV anywhere else. */
enum format { FORMAT_TABLE, FORMAT_CSV, FORMAT_AUTO };

enum alignment { ALIGN_LEFT, ALIGN_RIGHT };

struct report;

/* FORMAT_TABLE or FORMAT_CSV. */
enum format format_for(FILE *file, enum format format);

struct report *report_create(FILE *file, enum format format);
void report_destroy(struct report *report);
bool report_is_table(const struct report *report);

/* A table's column is as wide as its cells, and at least `width`, which keeps rows in line that
 * come after the first flush. */
void report_column(struct report *report, const char *name, enum alignment alignment, int width);

/* Anyone's words: they can neither steer a terminal nor become a spreadsheet's formula. */
void report_text(struct report *report, const char *text);

/* The program's own words or digits, as they are. */
void report_literal(struct report *report, const char *text);

/* In full in CSV, and rounded to `error` (which may be NaN) in a table. NaN leaves it empty. */
void report_number(struct report *report, double number, double error);
void report_count(struct report *report, uint64_t count);

/* The columns and the cells of an estimate: observable, value, error, tau, exact and verdict. A
 * table also shows the distance from the exact value. `name` is treated as by report_text. */
void report_result_columns(struct report *report);
void report_result(struct report *report, const char *name, const struct result *result);

/* The same without the observable, and perhaps without the exact value. */
void report_estimate_columns(struct report *report, bool with_exact);
void report_estimate(struct report *report, const struct result *result);

/* Of a table, so far. */
int report_width(struct report *report);

/* Writes the header, the first time, and the rows given since the last flush. */
bool report_flush(struct report *report, struct error *error);

/* Reports any failure to write to `file` so far. */
bool output_flush(FILE *file, struct error *error);

/* The columns of a terminal, and 80 for anything else. */
int output_width(FILE *file);

#endif
