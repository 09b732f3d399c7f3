/* The lines of a descriptor, without ever waiting for one. */
#ifndef ENGINE_READER_LINES_H
#define ENGINE_READER_LINES_H

#include "engine/reader.h"

#include <stdint.h>

/* Without its end and any trailing comment. A quoted field can make it span lines of the file. */
struct line {
    char *text;
    size_t length;
    uint64_t number; /* from 1 */
    bool comment;    /* the text is what follows the # */
    bool has_quotes;
};

/* Starts as zeros and a descriptor. */
struct lines {
    int descriptor;
    char *buffer;
    size_t capacity, start, scanned, filled; /* the last three are offsets, in this order */
    uint64_t finished;                       /* lines of the file */
    struct line next;                        /* what is known of the line at `start` */
    bool in_quotes, after_return, ended;
};

void lines_free(struct lines *lines);

/* False if no whole line has been fetched. The line is valid until the next fetch. */
bool lines_take(struct lines *lines, struct line *line);

/* Reads once, when there is no line to take. READING_ROWS means that there may now be one. */
enum reading lines_fetch(struct lines *lines, struct error *error);

#endif
