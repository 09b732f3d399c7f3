/* The lessons on offer: those built into the program, and one of the user's own. */
#ifndef CLI_SYLLABUS_H
#define CLI_SYLLABUS_H

#include "tui/live.h"

struct lesson_source {
    const char *path;
    const unsigned char *text;
    size_t length;
};

/* Made from src/lessons when the program is built. Ends with a NULL path. */
extern const struct lesson_source shipped_lessons[];

struct syllabus {
    struct lesson *lessons;
    size_t count;
};

/* Free it even after a failure. */
bool syllabus_load(struct syllabus *syllabus, struct error *error);
void syllabus_free(struct syllabus *syllabus);

/* The lesson with this name, or else the file, which joins the syllabus. NULL if refused. */
const struct lesson *syllabus_choose(struct syllabus *syllabus, const char *name,
                                     struct error *error);

void syllabus_print(const struct syllabus *syllabus);

#endif
