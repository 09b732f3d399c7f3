/* The columns that the user asked for. */
#ifndef ENGINE_READER_CHOICE_H
#define ENGINE_READER_CHOICE_H

#include "engine/reader/layout.h"

struct chosen {
    size_t index; /* in the layout */
    char *name;   /* never empty, and unlike the others */
};

/* Starts as zeros. */
struct choice {
    struct chosen *columns;
    size_t count;
};

/* With no words, chooses every series. */
bool choice_make(struct choice *choice, const struct layout *layout, const char *const *words,
                 size_t word_count, struct error *error);
void choice_free(struct choice *choice);

#endif
