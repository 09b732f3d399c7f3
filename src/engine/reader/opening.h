/* The first lines of a file, which are kept back until its layout can be told from them. */
#ifndef ENGINE_READER_OPENING_H
#define ENGINE_READER_OPENING_H

#include "engine/reader/number.h"

/* What a line holds when it is cut at the separator. */
struct shape {
    size_t count, width; /* as in struct fields */
    size_t words, numbers, missing;
    bool starts_with_number;
};

/* Starts as zeros. */
struct opening {
    struct line *lines; /* copies; none is blank */
    size_t count, bytes;
    char declared; /* the separator, if Excel's sep= line gave one */

    char separator;
    struct shape *shapes; /* of the lines; a comment's is empty */
    size_t body;          /* the first line that is all numbers, or else that has any */
    struct fields fields;
};

void opening_free(struct opening *opening);
void opening_add(struct opening *opening, const struct line *line);
bool opening_is_full(const struct opening *opening);

/* Sets the separator, and with it the shapes and the body, which is `count` if there is none. */
void opening_separate(struct opening *opening, char separator);

/* Valid until the next call. */
const struct fields *opening_fields(struct opening *opening, size_t line, char separator);

static inline bool shape_is_pure(struct shape shape)
{
    return shape.words == 0 && shape.numbers + shape.missing > 0;
}

/* The next line that holds numbers, or `count`. */
size_t opening_next_row(const struct opening *opening, size_t line);

#endif
