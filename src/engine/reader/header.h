/* Which line, if any, names the columns. */
#ifndef ENGINE_READER_HEADER_H
#define ENGINE_READER_HEADER_H

#include "engine/reader/opening.h"

#define NO_LINE SIZE_MAX

/* What is known so far of the table in an opening. */
struct survey {
    struct opening *opening;
    size_t width, most_fields; /* of the usual row; of any row */
    size_t rows, first_row;
    size_t header; /* or NO_LINE */
    char header_separator;
    int header_shift; /* 1 if the first column has no name, -1 if the first field is no name */
};

/* Looks above the first row, which it may move. `more_to_come` is as for layout_find. */
bool header_find(struct survey *survey, bool more_to_come, struct error *error);
void header_find_in_comment(struct survey *survey);

static inline const struct fields *survey_fields(const struct survey *survey, size_t line)
{
    return opening_fields(survey->opening, line, survey->opening->separator);
}

/* Whether the line is as wide as a row. */
static inline bool survey_admits(const struct survey *survey, size_t line)
{
    const struct shape shape = survey->opening->shapes[line];
    if (survey->opening->separator == BLANKS)
        return shape.count == survey->width;
    return shape.count >= survey->width && shape.width <= survey->most_fields;
}

#endif
