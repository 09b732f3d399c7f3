/* Lessons, from the plain text that ergodic(1) describes. */
#ifndef CLI_LESSON_H
#define CLI_LESSON_H

#include "tui/live.h"

enum { MAX_LESSON_BYTES = 1 << 20 };

/* `path` gives the lesson its name, and goes before the line number in a refusal. After one there
 * is nothing to free. */
bool lesson_parse(struct lesson *lesson, const char *path, const char *text, size_t length,
                  struct error *error);
void lesson_free(struct lesson *lesson);

#endif
