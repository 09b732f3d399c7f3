/* One line of a lesson: is it a command, and what are its words? */
#ifndef CLI_LESSON_LINE_H
#define CLI_LESSON_LINE_H

#include <stdbool.h>
#include <stddef.h>

struct line_words {
    char **items; /* without any $ prompt */
    size_t count;
    bool prompted;
    char *storage;
};

/* Splits at spaces outside quotes, and undoes what word processors do to dashes and quotes. */
struct line_words line_split(const char *line);
void line_words_free(struct line_words *words);

/* True of mistyped commands too, so that they are reported and not shown as prose. */
bool line_is_command(const struct line_words *words);

/* Makes each run of blanks, of whatever kind, one space, and drops those at the ends. */
void line_tidy(char *line);

#endif
