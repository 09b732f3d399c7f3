/* Where a file's table starts, and what its columns are. */
#ifndef ENGINE_READER_LAYOUT_H
#define ENGINE_READER_LAYOUT_H

#include "engine/reader/opening.h"

struct column {
    char *name;  /* empty if it has none */
    bool series; /* numbers, and not an index */
};

struct layout {
    char separator;
    char mark;        /* decimal; 0 until a number shows it */
    size_t first_row; /* in the opening */
    struct column *columns;
    size_t width;
};

/* If `more_to_come`, this also fails, and harmlessly, where a few more lines would help. */
bool layout_find(struct opening *opening, bool more_to_come, struct layout *layout,
                 struct error *error);
void layout_free(struct layout *layout);

#endif
