#include "cli/report.h"

#include "base/csv.h"
#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { GAP = 2, USUAL_WIDTH = 80 };

struct column {
    enum alignment alignment;
    int width;
};

struct report {
    FILE *file;
    enum format format;
    struct column *columns;
    size_t column_count;
    bool with_exact;
    char **cells; /* not yet written; the header's come first */
    size_t cell_count;
};

enum format format_for(FILE *file, enum format format)
{
    if (format != FORMAT_AUTO)
        return format;
    return isatty(fileno(file)) ? FORMAT_TABLE : FORMAT_CSV;
}

struct report *report_create(FILE *file, enum format format)
{
    struct report *report = allocate(1, sizeof *report);
    *report = (struct report){.file = file, .format = format_for(file, format)};
    return report;
}

static void drop_cells(struct report *report)
{
    for (size_t i = 0; i < report->cell_count; i++)
        free(report->cells[i]);
    free(report->cells);
    report->cells = NULL;
    report->cell_count = 0;
}

void report_destroy(struct report *report)
{
    drop_cells(report);
    free(report->columns);
    free(report);
}

bool report_is_table(const struct report *report)
{
    return report->format == FORMAT_TABLE;
}

static void add_cell(struct report *report, char *text)
{
    report->cells = make_room(report->cells, report->cell_count, sizeof *report->cells);
    report->cells[report->cell_count++] = text;
}

void report_column(struct report *report, const char *name, enum alignment alignment, int width)
{
    report->columns = make_room(report->columns, report->column_count, sizeof *report->columns);
    report->columns[report->column_count++] = (struct column){alignment, width};
    report_text(report, name);
}

void report_text(struct report *report, const char *text)
{
    char *cell = duplicate(text);
    text_make_printable(cell);
    add_cell(report, cell);
}

void report_literal(struct report *report, const char *text)
{
    add_cell(report, duplicate(text));
}

void report_number(struct report *report, double number, double error)
{
    const struct text text =
        report_is_table(report) ? text_rounded(number, error) : text_exact(number);
    report_literal(report, text.chars);
}

void report_count(struct report *report, uint64_t count)
{
    const struct text text =
        report_is_table(report) ? text_count(count) : text_of("%" PRIu64, count);
    report_literal(report, text.chars);
}

void report_result_columns(struct report *report)
{
    report_column(report, "observable", ALIGN_LEFT, 0);
    report_estimate_columns(report, true);
}

void report_estimate_columns(struct report *report, bool with_exact)
{
    report->with_exact = with_exact;
    report_column(report, "value", ALIGN_RIGHT, 9);
    report_column(report, "error", ALIGN_RIGHT, 8);
    report_column(report, "tau", ALIGN_RIGHT, 5);
    if (with_exact)
        report_column(report, "exact", ALIGN_RIGHT, 9);
    if (with_exact && report_is_table(report))
        report_column(report, "off by", ALIGN_RIGHT, 0);
    report_column(report, "verdict", ALIGN_LEFT, 8);
}

/* The distance from the exact value, in errors. */
static struct text deviation(const struct result *result)
{
    const double errors = (result->value - result->exact) / result->error;
    if (!isfinite(errors))
        return (struct text){""};
    return text_of(fabs(errors) < 999 ? "%+.1f" : "%+.0e", errors);
}

void report_result(struct report *report, const char *name, const struct result *result)
{
    report_text(report, name);
    report_estimate(report, result);
}

void report_estimate(struct report *report, const struct result *result)
{
    report_number(report, result->value, result->error);
    report_number(report, result->error, result->error);
    report_number(report, result->tau, result->tau_error);
    if (report->with_exact)
        report_number(report, result->exact, result->error);
    if (report->with_exact && report_is_table(report))
        report_literal(report, deviation(result).chars);
    report_literal(report, verdict_name(result->verdict));
}

static int display_width(const char *text)
{
    const size_t capacity = strlen(text);
    wchar_t *characters = allocate(capacity, sizeof *characters);
    const size_t length = text_decode(text, characters, capacity);
    const int width = wcswidth(characters, length);
    free(characters);
    return width < 0 ? (int)length : width;
}

static void fit_columns(struct report *report)
{
    for (size_t i = 0; i < report->cell_count; i++) {
        struct column *column = &report->columns[i % report->column_count];
        const int width = display_width(report->cells[i]);
        column->width = GREATER(column->width, width);
    }
}

int report_width(struct report *report)
{
    fit_columns(report);
    int width = -GAP;
    for (size_t i = 0; i < report->column_count; i++)
        width += GAP + report->columns[i].width;
    return width;
}

static void write_table_row(const struct report *report, char *const *cells)
{
    int blanks = 0; /* held back, so that no line ends in them */
    for (size_t i = 0; i < report->column_count; i++) {
        const struct column *column = &report->columns[i];
        const int spare = column->width - display_width(cells[i]);
        const int before = column->alignment == ALIGN_RIGHT ? spare : 0;
        blanks += before;
        if (*cells[i]) {
            fprintf(report->file, "%*s%s", blanks, "", cells[i]);
            blanks = 0;
        }
        blanks += spare - before + GAP;
    }
}

static void write_csv_row(const struct report *report, char *const *cells)
{
    for (size_t i = 0; i < report->column_count; i++) {
        if (i > 0)
            putc(',', report->file);
        csv_put_field(report->file, cells[i]);
    }
}

bool report_flush(struct report *report, struct error *error)
{
    if (report_is_table(report))
        fit_columns(report);
    for (size_t first = 0; first < report->cell_count; first += report->column_count) {
        (report_is_table(report) ? write_table_row : write_csv_row)(report, &report->cells[first]);
        putc('\n', report->file);
    }
    drop_cells(report);
    return output_flush(report->file, error);
}

bool output_flush(FILE *file, struct error *error)
{
    return (fflush(file) == 0 && !ferror(file)) ||
           fail(error, "cannot write the output: %s", strerror(errno));
}

int output_width(FILE *file)
{
    struct winsize size;
    const bool known = ioctl(fileno(file), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : USUAL_WIDTH;
}
