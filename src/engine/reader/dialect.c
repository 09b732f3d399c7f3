#include "engine/reader/dialect.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

/* A tie goes to the first, so a single column is tab-separated and its name may hold spaces. */
static const char SEPARATORS[] = {'\t', ';', '|', ',', BLANKS};

/* How well a separator explains the rows: by how many lines it finds numbers in, and then by how
 * much of them is numbers. */
struct fit {
    long rows, excess;
};

static struct fit fit_of(const struct opening *opening)
{
    struct fit fit = {0};
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row)) {
        const struct shape shape = opening->shapes[row];
        fit.rows += shape_is_pure(shape) ? 3 : 2;
        fit.excess += (long)(shape.numbers + shape.missing) - (long)shape.words;
    }
    return fit;
}

/* Whether the separator cuts the rows of numbers, or most of them, into several fields. */
static bool divides(const struct opening *opening)
{
    long balance = 0;
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row))
        balance += opening->shapes[row].count > 1 ? 1 : -1;
    return balance > 0;
}

static char likeliest_separator(struct opening *opening)
{
    struct fit best = {0};
    char chosen = SEPARATORS[0];
    bool chosen_divides = false;
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        opening_separate(opening, SEPARATORS[i]);
        const struct fit fit = fit_of(opening);
        /* Labels such as "run 3" or "5 May 2024" hold blanks by chance, and other separators
         * seldom. */
        const bool tidier =
            fit.excess > best.excess && (SEPARATORS[i] != BLANKS || !chosen_divides);
        if (fit.rows > best.rows || (fit.rows == best.rows && tidier)) {
            best = fit;
            chosen = SEPARATORS[i];
            chosen_divides = divides(opening);
        }
    }
    return chosen;
}

/* Whether tabs are used to line columns up, so that two together do not mean a gap. */
static bool tabs_are_padding(struct opening *opening)
{
    const size_t width = opening_fields(opening, opening->body, BLANKS)->count;
    bool uneven = false;
    for (size_t i = opening->body - (opening->body > 0); i < opening->count; i++) {
        if (opening->shapes[i].width == 0)
            continue;
        if (opening_fields(opening, i, BLANKS)->count == width)
            uneven |= opening->shapes[i].count != opening->shapes[opening->body].count;
        else if (i >= opening->body)
            return false;
    }
    return uneven;
}

bool dialect_first_column_counts(struct opening *opening)
{
    double last = 0, step = 0;
    size_t rows = 0;
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row)) {
        const double value =
            number_read(fields_at(opening_fields(opening, row, opening->separator), 0)).value;
        if (rows > 1 && value - last != step)
            return false;
        step = value - last;
        last = value;
        rows++;
    }
    return rows > 2 && step > 0;
}

/* The nearest line above the body that is a comment or is not, or `count`. */
static size_t line_above(const struct opening *opening, bool comment)
{
    for (size_t i = opening->body; i-- > 0;)
        if (comment ? opening->lines[i].comment : opening->shapes[i].width > 0)
            return i;
    return opening->count;
}

/* How many columns the lines above the body name, or 0. */
static size_t names_above(struct opening *opening)
{
    const size_t header = line_above(opening, false), comment = line_above(opening, true);
    if (header < opening->count)
        return opening->shapes[header].width;
    if (comment == opening->count)
        return 0;
    const size_t by_commas = opening_fields(opening, comment, ',')->width;
    const size_t names =
        by_commas > 1 ? by_commas : opening_fields(opening, comment, BLANKS)->width;
    return names == 1 || names == opening->shapes[opening->body].width ? names : 0;
}

/* "1,5" is two columns or one. A header settles it, as does a counter, or 0,05 or -0,5, which
 * nobody writes for a pair of whole numbers. */
static bool settle_lone_commas(struct opening *opening, struct error *error)
{
    size_t example = opening->count;
    bool fractions = false;
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row)) {
        const struct line *line = &opening->lines[row];
        const struct fields *whole = opening_fields(opening, row, '\t');
        const struct field field = fields_at(whole, 0);
        if (whole->width != 1 || !number_is_meant(number_read(field)))
            return true;
        const char *comma = strchr(line->text, ',');
        if (comma && example == opening->count)
            example = row;
        fractions |= comma && !number_may_be_grouped(field) &&
                     ((comma[1] == '0' && comma[2] >= '0' && comma[2] <= '9') ||
                      strncmp(field.text, "-0,", 3) == 0);
    }
    const size_t names = names_above(opening);
    if (example == opening->count || dialect_first_column_counts(opening) ||
        (names > 1 && !fractions))
        return true;
    if (fractions || names == 1) {
        opening_separate(opening, '\t');
        return true;
    }
    const struct field field = fields_at(opening_fields(opening, example, '\t'), 0);
    return refuse(error,
                  "line %" PRIu64 ": '%.*s' could be one number or several: "
                  "add a header line with a name for each column",
                  opening->lines[example].number, FIELD_SHOWN(field));
}

bool dialect_separate(struct opening *opening, struct error *error)
{
    if (opening->declared) {
        opening_separate(opening, opening->declared);
        return true;
    }
    opening_separate(opening, likeliest_separator(opening));
    if (opening->body == opening->count)
        return true;
    if (opening->separator == '\t' && divides(opening)) {
        if (tabs_are_padding(opening))
            opening_separate(opening, BLANKS);
        return true;
    }
    if (opening->separator != '\t' && opening->separator != ',')
        return true;
    const char likeliest = opening->separator;
    opening_separate(opening, ',');
    bool any_divided = false;
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row))
        any_divided |= opening->shapes[row].count > 1;
    if (any_divided)
        return settle_lone_commas(opening, error);
    opening_separate(opening, likeliest);
    return true;
}

char dialect_mark_shown(struct field field, struct number number, char separator)
{
    if (number.token != TOKEN_NUMBER)
        return 0;
    /* Spreadsheets separate with semicolons because the comma is their decimal mark. */
    if (number.mark == ',' && separator != ';' && number_may_be_grouped(field))
        return 0;
    return number.mark;
}

char dialect_mark(struct opening *opening)
{
    char weak = 0; /* from 1.234 or 1,234, which a clearer number overrules */
    for (size_t row = opening->body; row < opening->count; row = opening_next_row(opening, row)) {
        const struct fields *fields = opening_fields(opening, row, opening->separator);
        for (size_t i = 0; i < fields->width; i++) {
            const struct field field = fields->items[i];
            const char mark = dialect_mark_shown(field, number_read(field), opening->separator);
            if (mark && !number_may_be_grouped(field))
                return mark;
            if (mark && !weak)
                weak = mark;
        }
    }
    return weak;
}
