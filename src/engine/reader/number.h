/* Numbers as programs and spreadsheets spell them. */
#ifndef ENGINE_READER_NUMBER_H
#define ENGINE_READER_NUMBER_H

#include "engine/reader/fields.h"

enum token {
    TOKEN_EMPTY,
    TOKEN_WORD,
    TOKEN_MISSING, /* NaN, NA, infinity and the like */
    TOKEN_GROUPED, /* 1,234.5 */
    TOKEN_NUMBER
};

struct number {
    enum token token;
    char mark;    /* the decimal point or comma, or 0 */
    double value; /* rounded exactly as by strtod */
};

struct number number_read(struct field field);

/* Whether the field can be read as having thousands separators, as 1,234 can and 0,234 cannot. */
bool number_may_be_grouped(struct field field);

static inline bool number_is_meant(struct number number)
{
    return number.token >= TOKEN_MISSING;
}

#endif
