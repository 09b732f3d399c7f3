/* A progress bar with the time left, on standard error if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>

/* For one thread at a time. */
struct progress {
    const char *label; /* may be changed between calls */
    bool wanted, visible;
    double started, drawn;
};

struct progress progress_start(const char *label);

/* `share` of the work is done, from 0 to 1. Call it as often as you like: it draws a few times a
 * second, and not at all for work that is over in a moment. */
void progress_show(struct progress *progress, double share);

/* Wipes the bar: before other output, and at the end. */
void progress_hide(struct progress *progress);

#endif
