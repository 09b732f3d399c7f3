/* Short strings returned by value, and numbers as people read them. All text is UTF-8. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* `text_of(...).chars` lives until the end of the statement. */
struct text {
    char chars[256];
};

struct text text_of(const char *format, ...) PRINTF_LIKE(1);
void text_append(struct text *text, const char *format, ...) PRINTF_LIKE(2);

/* 12,480 */
struct text text_count(uint64_t count);

/* 12,480 or 3.25M: a count in at most seven characters. */
struct text text_brief_count(double count);

/* "1 sweep", "2.5M sweeps" */
struct text text_counted(double count, const char *noun);

/* The shortest decimal that reads back as `number`; empty for NaN. */
struct text text_exact(double number);

/* `number` to the second digit of `error`, or to six figures if the error is 0 or NaN. */
struct text text_rounded(double number, double error);

/* Replaces control characters, so that the user's text cannot steer a terminal. */
void text_make_printable(char *text);

/* Decodes as much as is valid and fits. Returns the number of characters; adds no terminator. */
size_t text_decode(const char *text, wchar_t *characters, size_t capacity);

#endif
