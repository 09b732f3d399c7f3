/* Whatever is above the first row is passed over, so every doubt is settled towards a line's being
 * a row: a bad one then stops the reading, where it would otherwise be lost in silence. */
#include "engine/reader/header.h"

#include "engine/reader/dialect.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static struct number number_at(const struct survey *survey, size_t line, size_t column)
{
    return number_read(fields_at(survey_fields(survey, line), column));
}

/* A line of dashes, or of units in brackets with a dash for none. */
static bool is_decoration(const struct survey *survey, size_t line)
{
    const char *text = survey->opening->lines[line].text;
    if (text[strspn(text, "-=+|,; \t")] == '\0' && (strstr(text, "--") || strstr(text, "==")))
        return true;
    const struct fields *fields = survey_fields(survey, line);
    for (size_t i = 0; i < fields->width; i++) {
        const struct field field = fields->items[i];
        const bool dash = field.length == 1 && field.text[0] == '-' && survey->width > 1;
        if (field.length > 0 && !dash &&
            !(strchr("([", field.text[0]) && strchr(")]", field.text[field.length - 1])))
            return false;
    }
    return true;
}

static size_t line_above(const struct survey *survey, size_t line)
{
    while (line-- > 0)
        if (survey->opening->shapes[line].width > 0 && !is_decoration(survey, line))
            return line;
    return NO_LINE;
}

static bool names_the_columns(const struct survey *survey, size_t line)
{
    const struct shape shape = survey->opening->shapes[line];
    /* A spreadsheet pads a title to the width of its table. */
    const bool title = shape.width == 1 && survey->width > 1;
    const bool setting =
        survey->opening->separator == BLANKS && strstr(survey->opening->lines[line].text, " = ");
    return survey_admits(survey, line) && !title && !setting;
}

/* In a single column, nothing but its look tells a spoilt first value from a name under a title. */
static bool is_spoilt_value(const struct survey *survey, size_t line)
{
    const char *text = survey->opening->lines[line].text, *point = strchr(text, '.');
    return survey->width == 1 && line_above(survey, line) != NO_LINE && !strpbrk(text, "=:") &&
           (strcmp(text, "-") == 0 || (point && isdigit((unsigned char)point[1])));
}

static bool may_be_a_row(const struct survey *survey, size_t line)
{
    const struct shape shape = survey->opening->shapes[line];
    return shape.starts_with_number || is_spoilt_value(survey, line) ||
           (shape.numbers > 0 && names_the_columns(survey, line));
}

static bool is_wordy_header(const struct survey *survey, size_t line)
{
    return line != NO_LINE && survey->opening->shapes[line].numbers == 0 &&
           names_the_columns(survey, line);
}

/* R gives the column of row names no field in the header. */
static bool lacks_only_the_index(const struct survey *survey, size_t line)
{
    struct opening *opening = survey->opening;
    if (opening->shapes[line].width + 1 != survey->width)
        return false;
    if (opening->lines[line].has_quotes && opening->lines[survey->first_row].text[0] == '"')
        return true;
    return opening->separator != BLANKS && survey->width > 2 &&
           (number_at(survey, survey->first_row, 0).token == TOKEN_WORD ||
            dialect_first_column_counts(opening));
}

static bool take_header(struct survey *survey, size_t line)
{
    survey->header = line;
    survey->first_row = line + 1;
    while (survey->first_row < survey->opening->body && is_decoration(survey, survey->first_row))
        survey->first_row++;
    return true;
}

static bool find_header_above(struct survey *survey, size_t above, struct error *error)
{
    struct opening *opening = survey->opening;
    const struct shape shape = opening->shapes[above];
    size_t top = above, highest_row = above;
    for (; top != NO_LINE && may_be_a_row(survey, top); top = line_above(survey, top))
        highest_row = top;
    if (is_wordy_header(survey, top))
        return take_header(survey, top);
    if (shape.starts_with_number || highest_row != above) {
        survey->first_row = highest_row;
        return true;
    }
    if (names_the_columns(survey, above))
        return take_header(survey, above);
    if (lacks_only_the_index(survey, above)) {
        survey->header_shift = 1;
        return take_header(survey, above);
    }
    if (opening->separator == BLANKS)
        return true;
    if (is_wordy_header(survey, line_above(survey, above)))
        return take_header(survey, line_above(survey, above));
    if (opening->separator == '\t' && shape.numbers == 0 &&
        opening_fields(opening, above, BLANKS)->count == survey->width) {
        survey->header_separator = BLANKS;
        return take_header(survey, above);
    }
    return shape.width < 2 ||
           refuse(error,
                  "line %" PRIu64 " has %zu fields, but the header on line %" PRIu64
                  " has %zu: put # before that if it is a title",
                  opening->lines[survey->first_row].number, survey->width,
                  opening->lines[above].number, shape.width);
}

/* Whether the line is 0,1,2,... from this column on, as pandas names columns by default. */
static bool counts_from_zero(const struct survey *survey, size_t line, size_t first)
{
    const struct fields *fields = survey_fields(survey, line);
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
static bool find_numeric_header(struct survey *survey, bool more_to_come, struct error *error)
{
    const struct opening *opening = survey->opening;
    const size_t first = survey->first_row, second = opening_next_row(opening, first);
    const bool unnamed = number_at(survey, first, 0).token == TOKEN_EMPTY;
    const bool quoted = ends_in_quote(&opening->lines[first]);
    const bool default_names = opening->separator == ',' && counts_from_zero(survey, first, 0);
    if (second == opening->count)
        return !(more_to_come && (unnamed || quoted || default_names));

    const struct number index = number_at(survey, second, 0);
    const bool indexed = index.token == TOKEN_NUMBER && index.value == 0 && !index.mark;
    const bool plain_below = !opening->lines[second].has_quotes || unnamed;
    if ((unnamed && (indexed || counts_from_zero(survey, first, 1)) &&
         index.token != TOKEN_EMPTY) ||
        (quoted && plain_below && !ends_in_quote(&opening->lines[second]) &&
         opening->lines[first].text[0] == '"' && !strchr(opening->lines[first].text, '.') &&
         dialect_mark(survey->opening) != ','))
        return take_header(survey, first);
    return !default_names || !index.mark ||
           refuse(error,
                  "line %" PRIu64 ": '%.40s' could be names or values: "
                  "put # before it if it is names, or else a header above it",
                  opening->lines[first].number, opening->lines[first].text);
}

bool header_find(struct survey *survey, bool more_to_come, struct error *error)
{
    const size_t above = line_above(survey, survey->first_row);
    return above == NO_LINE ? find_numeric_header(survey, more_to_come, error)
                            : find_header_above(survey, above, error);
}

/* "# step energy", or "# columns: step, energy". */
static bool take_comment_header(struct survey *survey, size_t line, char separator)
{
    const struct fields *fields = opening_fields(survey->opening, line, separator);
    const struct field first = fields_at(fields, 0);
    const size_t lead = first.length > 0 && first.text[first.length - 1] == ':';
    if (fields->width != survey->width + lead || strstr(survey->opening->lines[line].text, " = "))
        return false;
    const bool counted = counts_from_zero(survey, line, 0);
    fields = opening_fields(survey->opening, line, separator);
    for (size_t i = lead; i < fields->width && !counted; i++)
        if (number_read(fields->items[i]).token == TOKEN_NUMBER)
            return false;
    survey->header = line;
    survey->header_separator = separator;
    survey->header_shift = -(int)lead;
    return true;
}

void header_find_in_comment(struct survey *survey)
{
    size_t line = survey->first_row;
    while (line-- > 0 && !survey->opening->lines[line].comment)
        ;
    const char *separators = survey->width > 1 ? "\t;|, " : " ";
    while (line != NO_LINE && *separators && !take_comment_header(survey, line, *separators))
        separators++;
}
