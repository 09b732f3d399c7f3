/* Which separator and which decimal mark a file uses. */
#ifndef ENGINE_READER_DIALECT_H
#define ENGINE_READER_DIALECT_H

#include "engine/reader/opening.h"

/* Separates the opening in the way that suits it. Refuses if that is a matter of opinion. */
bool dialect_separate(struct opening *opening, struct error *error);

/* The decimal point or comma, or 0 if no number shows which it is. */
char dialect_mark(struct opening *opening);

/* The mark that this number shows its file to use, or 0. */
char dialect_mark_shown(struct field field, struct number number, char separator);

/* Whether the first column goes up in equal steps over at least three rows. */
bool dialect_first_column_counts(struct opening *opening);

#endif
