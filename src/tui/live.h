/* The live screen, as the command line opens it. */
#ifndef TUI_LIVE_H
#define TUI_LIVE_H

#include "engine/chain.h"
#include "engine/reader.h"
#include "engine/setup.h"
#include "plot/canvas.h"

struct lesson_step {
    char *prose; /* paragraphs, each on one line */
    struct setup setup;
};

struct lesson {
    char *name, *title;
    struct lesson_step *steps;
    size_t step_count; /* at least 1 */
};

struct display_options {
    double fps;
    enum glyph_set glyphs; /* GLYPHS_COUNT to choose from the locale and TERM */
    bool mouse;
};

/* Everything is borrowed. The screen opens on `reader`, `lesson` or `setup`, whichever is the first
 * that is set, and on the list of lessons if none is. */
struct live_request {
    struct display_options display;
    const struct lesson *lessons; /* for the Lessons tab */
    size_t lesson_count;
    const struct lesson *lesson; /* one of them */
    const struct setup *setup;
    struct listener listener; /* hears the setup's chain until that is changed or restarted */
    struct reader *reader;
    uint64_t discard; /* for the reader's columns */
};

/* Returns when the user quits. */
bool live_run(const struct live_request *request, struct error *error);

#endif
