/* Whatever is above the first row is passed over, so every doubt is settled towards a line's being
 * a row: a bad one then stops the reading, where it would otherwise be lost in silence. */
#include "engine/reader/layout.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/reader/dialect.h"

#include <gsl/gsl_statistics_ulong.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NO_LINE SIZE_MAX

enum { ROWS_TO_TRUST = 3 }; /* without a header, if they hold words as well as numbers */

struct table {
    struct opening *opening;
    size_t width, most_fields; /* of the usual row; of any row */
    size_t rows, first_row;
    size_t header; /* or NO_LINE */
    char header_separator;
    int header_shift; /* 1 if the first column has no name, -1 if the first field is no name */
};

static const struct fields *fields_of(const struct table *table, size_t line)
{
    return opening_fields(table->opening, line, table->opening->separator);
}

static struct number number_at(const struct table *table, size_t line, size_t column)
{
    return number_read(fields_at(fields_of(table, line), column));
}

static void measure(struct table *table)
{
    const struct opening *opening = table->opening;
    unsigned long *widths = allocate(opening->count, sizeof *widths);
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row)) {
        widths[table->rows++] = opening->shapes[row].width;
        table->most_fields = GREATER(table->most_fields, opening->shapes[row].count);
    }
    table->width = table->rows < 3
                       ? widths[0]
                       : gsl_stats_ulong_select(widths, 1, table->rows, table->rows / 2);
    free(widths);
}

/* Marks the columns that start with a number or hold mostly numbers, from the line `first` on. */
static void find_series(const struct table *table, size_t first, struct column *columns)
{
    long *balance = allocate(table->width, sizeof *balance);
    bool *started = allocate(table->width, sizeof *started);
    for (size_t line = first; line < table->opening->count; line++) {
        const struct fields *fields = fields_of(table, line);
        for (size_t i = 0; i < LESSER(table->opening->shapes[line].width, table->width); i++) {
            const struct number number = number_read(fields_at(fields, i));
            columns[i].series |= !started[i] && number.token > TOKEN_MISSING;
            started[i] |= number.token != TOKEN_EMPTY && number.token != TOKEN_MISSING;
            balance[i] += number_is_meant(number) - (number.token == TOKEN_WORD);
        }
    }
    for (size_t i = 0; i < table->width; i++)
        columns[i].series |= balance[i] > 0;
    free(balance);
    free(started);
}

static bool is_as_wide_as_a_row(const struct table *table, size_t line)
{
    const struct shape shape = table->opening->shapes[line];
    if (table->opening->separator == BLANKS)
        return shape.count == table->width;
    return shape.count >= table->width && shape.width <= table->most_fields;
}

/* The first line that has a number wherever the body has, which may be above the body if it has a
 * label where the body's first line has not. */
static size_t find_first_row(const struct table *table)
{
    const struct opening *opening = table->opening;
    struct column *columns = allocate(table->width, sizeof *columns);
    const bool pure = shape_is_pure(opening->shapes[opening->body]);
    size_t typical = opening->body;
    for (size_t i = 0; !pure && i < table->rows / 2; i++)
        typical = opening_next_row(opening, typical);
    find_series(table, typical, columns);

    size_t line = 0;
    for (; line < typical; line++) {
        bool alike = is_as_wide_as_a_row(table, line);
        const struct fields *fields = fields_of(table, line);
        for (size_t i = 0; alike && i < table->width; i++)
            alike = !columns[i].series || number_is_meant(number_read(fields_at(fields, i)));
        if (alike && opening->shapes[line].numbers + opening->shapes[line].missing > 0)
            break;
    }
    free(columns);
    return line;
}

/* A line of dashes, or of units in brackets. */
static bool is_decoration(const struct table *table, size_t line)
{
    const char *text = table->opening->lines[line].text;
    if (text[strspn(text, "-=+|,; \t")] == '\0' && (strstr(text, "--") || strstr(text, "==")))
        return true;
    const struct fields *fields = fields_of(table, line);
    for (size_t i = 0; i < fields->width; i++) {
        const struct field field = fields->items[i];
        if (field.length > 0 &&
            !(strchr("([", field.text[0]) && strchr(")]", field.text[field.length - 1])))
            return false;
    }
    return true;
}

static size_t line_above(const struct table *table, size_t line)
{
    while (line-- > 0)
        if (table->opening->shapes[line].width > 0 && !is_decoration(table, line))
            return line;
    return NO_LINE;
}

static bool names_the_columns(const struct table *table, size_t line)
{
    const struct shape shape = table->opening->shapes[line];
    /* A spreadsheet pads a title to the width of its table. */
    const bool title = shape.width == 1 && table->width > 1;
    const bool setting =
        table->opening->separator == BLANKS && strstr(table->opening->lines[line].text, " = ");
    return is_as_wide_as_a_row(table, line) && !title && !setting;
}

static bool is_wordy_header(const struct table *table, size_t line)
{
    return line != NO_LINE && table->opening->shapes[line].numbers == 0 &&
           names_the_columns(table, line);
}

/* R gives the column of row names no field in the header. */
static bool lacks_only_the_index(const struct table *table, size_t line)
{
    struct opening *opening = table->opening;
    if (opening->shapes[line].width + 1 != table->width)
        return false;
    if (opening->lines[line].has_quotes && opening->lines[table->first_row].text[0] == '"')
        return true;
    return opening->separator != BLANKS && table->width > 2 &&
           (number_at(table, table->first_row, 0).token == TOKEN_WORD ||
            dialect_first_column_counts(opening));
}

static bool take_header(struct table *table, size_t line)
{
    table->header = line;
    table->first_row = line + 1;
    while (table->first_row < table->opening->body && is_decoration(table, table->first_row))
        table->first_row++;
    return true;
}

static bool find_header_above(struct table *table, size_t above, struct error *error)
{
    struct opening *opening = table->opening;
    const struct shape shape = opening->shapes[above];
    size_t top = above;
    while (top != NO_LINE && opening->shapes[top].numbers > 0 &&
           (is_as_wide_as_a_row(table, top) || opening->shapes[top].starts_with_number))
        top = line_above(table, top);
    if (is_wordy_header(table, top))
        return take_header(table, top);
    if (shape.starts_with_number) {
        table->first_row = above;
        return true;
    }
    if (names_the_columns(table, above))
        return take_header(table, above);
    if (lacks_only_the_index(table, above)) {
        table->header_shift = 1;
        return take_header(table, above);
    }
    if (opening->separator == BLANKS)
        return true;
    if (is_wordy_header(table, line_above(table, above)))
        return take_header(table, line_above(table, above));
    if (opening->separator == '\t' && shape.numbers == 0 &&
        opening_fields(opening, above, BLANKS)->count == table->width) {
        table->header_separator = BLANKS;
        return take_header(table, above);
    }
    return shape.width < 2 ||
           refuse(error,
                  "line %" PRIu64 " has %zu fields, but the header on line %" PRIu64
                  " has %zu: put # before that if it is a title",
                  opening->lines[table->first_row].number, table->width,
                  opening->lines[above].number, shape.width);
}

/* Whether the line is 0,1,2,... from this column on, as pandas names columns by default. */
static bool counts_from_zero(const struct table *table, size_t line, size_t first)
{
    const struct fields *fields = fields_of(table, line);
    for (size_t i = first; i < fields->width; i++) {
        const struct number number = number_read(fields->items[i]);
        if (number.token != TOKEN_NUMBER || number.mark || number.value != (double)(i - first))
            return false;
    }
    return fields->width > 1;
}

static bool ends_in_quote(const struct line *line)
{
    return line->text[line->length - 1] == '"';
}

/* The first line of all may be names that are numbers. */
static bool find_numeric_header(struct table *table, bool more_to_come, struct error *error)
{
    const struct opening *opening = table->opening;
    const size_t first = table->first_row, second = opening_next_row(opening, first);
    const bool unnamed = number_at(table, first, 0).token == TOKEN_EMPTY;
    const bool quoted = ends_in_quote(&opening->lines[first]);
    const bool default_names = opening->separator == ',' && counts_from_zero(table, first, 0);
    if (second == opening->count)
        return !(more_to_come && (unnamed || quoted || default_names));

    const struct number index = number_at(table, second, 0);
    const bool indexed = index.token == TOKEN_NUMBER && index.value == 0 && !index.mark;
    const bool plain_below = !opening->lines[second].has_quotes || unnamed;
    if ((unnamed && (indexed || counts_from_zero(table, first, 1)) && index.token != TOKEN_EMPTY) ||
        (quoted && plain_below && !ends_in_quote(&opening->lines[second]) &&
         opening->lines[first].text[0] == '"' && !strchr(opening->lines[first].text, '.') &&
         dialect_mark(table->opening) != ','))
        return take_header(table, first);
    return !default_names || !index.mark ||
           refuse(error,
                  "line %" PRIu64 ": '%.40s' could be names or values: "
                  "put # before it if it is names, or else a header above it",
                  opening->lines[first].number, opening->lines[first].text);
}

/* "# step energy", or "# columns: step, energy". */
static bool take_comment_header(struct table *table, size_t line, char separator)
{
    const struct fields *fields = opening_fields(table->opening, line, separator);
    const struct field first = fields_at(fields, 0);
    const size_t lead = first.length > 0 && first.text[first.length - 1] == ':';
    if (fields->width != table->width + lead || strstr(table->opening->lines[line].text, " = "))
        return false;
    const bool counted = counts_from_zero(table, line, 0);
    fields = opening_fields(table->opening, line, separator);
    for (size_t i = lead; i < fields->width && !counted; i++)
        if (number_read(fields->items[i]).token == TOKEN_NUMBER)
            return false;
    table->header = line;
    table->header_separator = separator;
    table->header_shift = -(int)lead;
    return true;
}

static void find_comment_header(struct table *table)
{
    size_t line = table->first_row;
    while (line-- > 0 && !table->opening->lines[line].comment)
        ;
    const char *separators = table->width > 1 ? "\t;|, " : " ";
    while (line != NO_LINE && *separators && !take_comment_header(table, line, *separators))
        separators++;
}

static void name_columns(struct table *table, struct layout *layout)
{
    const struct fields none = {0}, *fields = &none;
    if (table->header != NO_LINE)
        fields = opening_fields(table->opening, table->header, table->header_separator);
    for (size_t i = 0; i < layout->width; i++) {
        const struct field field = fields_at(fields, i - table->header_shift);
        char *name = memcpy(allocate(field.length + 1, 1), field.text, field.length);
        for (char *at = name; (at = strpbrk(at, "\n\r\t"));)
            *at = ' ';
        text_make_printable(name);
        layout->columns[i].name = name;
    }
    /* R and pandas leave their index without a name. */
    if (table->header != NO_LINE && layout->columns[0].name[0] == '\0')
        layout->columns[0].series = false;
}

bool layout_find(struct opening *opening, bool more_to_come, struct layout *layout,
                 struct error *error)
{
    if (!dialect_separate(opening, error))
        return false;
    if (opening->body == opening->count && opening_is_full(opening))
        return refuse(error, "no numbers in the first %" PRIu64 " lines",
                      opening->lines[opening->count - 1].number);
    if (opening->body == opening->count)
        return refuse(error, opening->count ? "no rows of numbers" : "no data");

    struct table table = {opening, .header = NO_LINE, .header_separator = opening->separator};
    measure(&table);
    table.first_row = find_first_row(&table);
    const size_t above = line_above(&table, table.first_row);
    if (above != NO_LINE ? !find_header_above(&table, above, error)
                         : !find_numeric_header(&table, more_to_come, error))
        return false;
    if (more_to_come && table.rows < ROWS_TO_TRUST &&
        !shape_is_pure(opening->shapes[opening->body]) &&
        (table.header == NO_LINE || opening->separator == BLANKS))
        return false;
    if (table.header == NO_LINE)
        find_comment_header(&table);
    else if (table.header_separator == opening->separator)
        table.width = GREATER(table.width, opening->shapes[table.header].width);

    *layout = (struct layout){.separator = opening->separator,
                              .mark = dialect_mark(opening),
                              .first_row = table.first_row,
                              .columns = allocate(table.width, sizeof *layout->columns),
                              .width = table.width};
    find_series(&table, table.first_row, layout->columns);
    name_columns(&table, layout);
    return true;
}

void layout_free(struct layout *layout)
{
    for (size_t i = 0; i < layout->width; i++)
        free(layout->columns[i].name);
    free(layout->columns);
}
