/* Columns of numbers from a file or a pipe, as simulations and spreadsheets write them. */
#ifndef ENGINE_READER_H
#define ENGINE_READER_H

#include "base/error.h"

#include <stddef.h>

struct reader;

enum reading {
    READING_ROWS,    /* there may be more at once */
    READING_WAITING, /* nothing more until the descriptor is readable */
    READING_ENDED,
    READING_FAILED
};

/* Rows of the chosen columns, valid until the next read. */
struct rows {
    const double *const *columns;
    size_t length;
};

/* Never blocks, and does a few milliseconds' work at most. Any outcome may come with rows. */
enum reading reader_read(struct reader *reader, struct rows *rows, struct error *error);

int reader_descriptor(const struct reader *reader);

/* The chosen columns: none until the first rows have been read. */
size_t reader_column_count(const struct reader *reader);
const char *reader_column_name(const struct reader *reader, size_t column);

#endif
