#include "engine/reader/layout.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/reader/dialect.h"
#include "engine/reader/header.h"

#include <gsl/gsl_statistics_ulong.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_TO_TRUST = 3 }; /* without a header, if they hold words as well as numbers */

static void measure(struct survey *survey)
{
    const struct opening *opening = survey->opening;
    unsigned long *widths = allocate(opening->count, sizeof *widths);
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row)) {
        widths[survey->rows++] = opening->shapes[row].width;
        survey->most_fields = GREATER(survey->most_fields, opening->shapes[row].count);
    }
    survey->width = survey->rows < 3
                        ? widths[0]
                        : gsl_stats_ulong_select(widths, 1, survey->rows, survey->rows / 2);
    free(widths);
}

/* Marks the columns that start with a number or are over two fifths numbers, from the line `first`
 * on. */
static void find_series(const struct survey *survey, size_t first, struct column *columns)
{
    long *balance = allocate(survey->width, sizeof *balance);
    bool *started = allocate(survey->width, sizeof *started);
    for (size_t line = first; line < survey->opening->count; line++) {
        const struct fields *fields = survey_fields(survey, line);
        for (size_t i = 0; i < LESSER(survey->opening->shapes[line].width, survey->width); i++) {
            const struct number number = number_read(fields_at(fields, i));
            columns[i].series |= !started[i] && number.token > TOKEN_MISSING;
            started[i] |= number.token != TOKEN_EMPTY && number.token != TOKEN_MISSING;
            balance[i] += 3 * number_is_meant(number) - 2 * (number.token == TOKEN_WORD);
        }
    }
    for (size_t i = 0; i < survey->width; i++)
        columns[i].series |= balance[i] > 0;
    free(balance);
    free(started);
}

/* The first line that has a number wherever the body has, which may be above the body if it has a
 * label where the body's first line has not. */
static size_t find_first_row(const struct survey *survey)
{
    const struct opening *opening = survey->opening;
    struct column *columns = allocate(survey->width, sizeof *columns);
    const bool pure = shape_is_pure(opening->shapes[opening->body]);
    size_t typical = opening->body;
    for (size_t i = 0; !pure && i < survey->rows / 2; i++)
        typical = opening_next_row(opening, typical);
    find_series(survey, typical, columns);

    size_t line = 0;
    for (; line < typical; line++) {
        bool alike = survey_admits(survey, line);
        const struct fields *fields = survey_fields(survey, line);
        for (size_t i = 0; alike && i < survey->width; i++)
            alike = !columns[i].series || number_is_meant(number_read(fields_at(fields, i)));
        if (alike && opening->shapes[line].numbers + opening->shapes[line].missing > 0)
            break;
    }
    free(columns);
    return line;
}

static void name_columns(struct survey *survey, struct layout *layout)
{
    const struct fields none = {0}, *fields = &none;
    if (survey->header != NO_LINE)
        fields = opening_fields(survey->opening, survey->header, survey->header_separator);
    for (size_t i = 0; i < layout->width; i++) {
        const struct field field = fields_at(fields, i - survey->header_shift);
        char *name = memcpy(allocate(field.length + 1, 1), field.text, field.length);
        for (char *at = name; (at = strpbrk(at, "\n\r\t"));)
            *at = ' ';
        text_make_printable(name);
        layout->columns[i].name = name;
    }
    /* R and pandas leave their index without a name. */
    if (survey->header != NO_LINE && layout->columns[0].name[0] == '\0')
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

    struct survey survey = {opening, .header = NO_LINE, .header_separator = opening->separator};
    measure(&survey);
    survey.first_row = find_first_row(&survey);
    if (!header_find(&survey, more_to_come, error))
        return false;
    if (more_to_come && survey.rows < ROWS_TO_TRUST &&
        !shape_is_pure(opening->shapes[opening->body]) &&
        (survey.header == NO_LINE || opening->separator == BLANKS))
        return false;
    if (survey.header == NO_LINE)
        header_find_in_comment(&survey);
    else if (survey.header_separator == opening->separator)
        survey.width = GREATER(survey.width, opening->shapes[survey.header].width);

    *layout = (struct layout){.separator = opening->separator,
                              .mark = dialect_mark(opening),
                              .first_row = survey.first_row,
                              .columns = allocate(survey.width, sizeof *layout->columns),
                              .width = survey.width};
    find_series(&survey, survey.first_row, layout->columns);
    name_columns(&survey, layout);
    return true;
}

void layout_free(struct layout *layout)
{
    for (size_t i = 0; i < layout->width; i++)
        free(layout->columns[i].name);
    free(layout->columns);
}
