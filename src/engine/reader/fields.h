/* A line cut at its separators. */
#ifndef ENGINE_READER_FIELDS_H
#define ENGINE_READER_FIELDS_H

#include "engine/reader/lines.h"

/* As a separator, this stands for any run of spaces and tabs. */
enum { BLANKS = ' ' };

/* Without its quotes and the blanks around it, and not terminated. */
struct field {
    const char *text;
    size_t length;
};

/* Starts as zeros, and keeps its memory from line to line. */
struct fields {
    struct field *items;
    size_t count;
    size_t width; /* the count without the empty fields at the end */

    size_t allocated;
    char *unquoted, *unquoted_end;
    char separator;
};

void fields_free(struct fields *fields);

/* The fields are valid while the line is, until the next split. False if the quotes are astray. */
bool fields_split(struct fields *fields, const struct line *line, char separator);

/* Empty beyond the last. */
static inline struct field fields_at(const struct fields *fields, size_t index)
{
    return index < fields->count ? fields->items[index] : (struct field){"", 0};
}

/* The precision and the text for "%.*s" in a message. */
#define FIELD_SHOWN(field) (int)((field).length < 40 ? (field).length : 40), (field).text

#endif
