/* `ergodic analyse`: the binning analysis of the user's own series. */
#ifndef CLI_ANALYSE_H
#define CLI_ANALYSE_H

#include "tui/live.h"

struct analyse_options {
    const char *file;           /* NULL or "-" for standard input */
    const char *const *columns; /* each --column as typed: names or numbers, with commas between */
    size_t column_count;        /* 0 for every numeric column */
    bool levels, live;
    bool csv;         /* or else an aligned table */
    uint64_t discard; /* or DISCARD_AUTO */
    struct display_options display;
};

bool analyse_run(const struct analyse_options *options, struct error *error);

#endif
