/* The word that the user probably meant. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/text.h"

/* Start with only `typed` set, then offer each candidate. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL if none is close */
    size_t distance;
};

void suggest(struct suggestion *suggestion, const char *candidate);

/* "; did you mean --temp?" for the prefix "--", or nothing. */
struct text suggestion_text(const struct suggestion *suggestion, const char *prefix);

#endif
