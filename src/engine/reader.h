/* Columns of numbers from a file or a pipe, as simulations and spreadsheets write them. */
#ifndef ENGINE_READER_H
#define ENGINE_READER_H

#include "base/error.h"

#include <stddef.h>

struct reader;

/* Everything is borrowed for the life of the reader. */
struct reader_options {
    const char *file;           /* NULL or "-" for standard input */
    const char *const *columns; /* names or numbers from 1, or lists of them with commas between */
    size_t column_count;        /* 0 for every numeric column */
    bool eager; /* judge the layout from the lines so far whenever the input pauses */
};

/* NULL if the file cannot be opened. */
struct reader *reader_open(const struct reader_options *options, struct error *error);
void reader_close(struct reader *reader);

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

/* Never blocks, and does a few milliseconds' work at most. Any outcome may come with rows. The
 * end and a failure are final, and are reported again if asked. */
enum reading reader_read(struct reader *reader, struct rows *rows, struct error *error);

int reader_descriptor(const struct reader *reader);

/* The file's name, or "standard input". Every message starts with it. */
const char *reader_source(const struct reader *reader);

/* The chosen columns: none until the first rows have been read. */
size_t reader_column_count(const struct reader *reader);
const char *reader_column_name(const struct reader *reader, size_t column);

#endif
