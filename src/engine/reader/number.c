/* The short cut for decimals is that of W. D. Clinger, "How to read floating point numbers
 * accurately", PLDI 1990. */
#include "engine/reader/number.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_FIGURES = 19, EXPONENT_CAP = 100000000 };

/* digits * 10^exponent. The digits are good only if there are at most MAX_FIGURES. */
struct decimal {
    uint64_t digits;
    int figures, exponent;
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool skip(const char **at, const char *end, const char *text)
{
    const size_t length = strlen(text);
    const bool found = (size_t)(end - *at) >= length && memcmp(*at, text, length) == 0;
    *at += found ? length : 0;
    return found;
}

/* Returns whether it was a minus, which may be Unicode's or a word processor's dash. */
static inline bool skip_sign(const char **at, const char *end)
{
    return !skip(at, end, "+") && (skip(at, end, "-") || skip(at, end, "−") || skip(at, end, "–"));
}

static inline int take_digits(const char **text, const char *end, struct decimal *decimal)
{
    const char *start = *text, *at = start;
    while (decimal->figures == 0 && at < end && *at == '0')
        at++;
    const char *first_figure = at;
    uint64_t digits = decimal->digits;
    for (; at < end && is_digit(*at); at++)
        digits = 10 * digits + (uint64_t)(*at - '0');
    decimal->digits = digits;
    decimal->figures += (int)(at - first_figure);
    *text = at;
    return (int)(at - start);
}

/* Fortran writes D for E, and drops the letter to make room for a third digit: 1.0-100. */
static bool read_exponent(const char *at, const char *end, bool has_mark, int *exponent)
{
    if (strchr("eEdD", *at))
        at++;
    else if (!has_mark || end - at != 4 || (*at != '+' && *at != '-'))
        return false;
    const bool negative = skip_sign(&at, end);
    const char *first = at;
    int size = 0;
    for (; at < end && is_digit(*at); at++)
        size = LESSER(10 * size + (*at - '0'), EXPONENT_CAP);
    *exponent += negative ? -size : size;
    return at == end && at > first;
}

/* One operation on exact operands is rounded correctly. A wider one is too, unless it lands so near
 * to the middle of two doubles that rounding again could go the wrong way. */
static bool convert_quickly(struct decimal decimal, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (decimal.figures > MAX_FIGURES || (size_t)abs(decimal.exponent) >= COUNT_OF(powers))
        return false;
    const double power = powers[abs(decimal.exponent)];
    if (FLT_EVAL_METHOD == 0 && decimal.digits >> DBL_MANT_DIG == 0) {
        const double digits = (double)decimal.digits;
        *value = decimal.exponent < 0 ? digits / power : digits * power;
        return true;
    }
    const long double digits = (long double)decimal.digits;
    const long double wide = decimal.exponent < 0 ? digits / power : digits * power;
    *value = (double)(wide * (1 - 2 * LDBL_EPSILON));
    return LDBL_MANT_DIG >= 64 && *value == (double)(wide * (1 + 2 * LDBL_EPSILON));
}

static double convert(const char *start, const char *end, int exponent)
{
    enum { EXPONENT_ROOM = 16 };
    char small[64];
    const size_t size = end - start + EXPONENT_ROOM;
    char *plain = size <= sizeof small ? small : allocate(size, 1), *to = plain;
    for (const char *at = start; at < end; at++)
        if (is_digit(*at))
            *to++ = *at;
    snprintf(to, EXPONENT_ROOM, "e%d", exponent);
    const double value = strtod(plain, NULL);
    if (plain != small)
        free(plain);
    return value;
}

static bool is_missing(const char *at, const char *end)
{
    static const char *const words[] = {"nan",     "inf",  "infinity", "na",      "n/a",  "null",
                                        "missing", "#n/a", "#div/0!",  "#value!", "#num!"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strlen(words[i]) == (size_t)(end - at) && strncasecmp(at, words[i], end - at) == 0)
            return true;
    /* Fortran fills a field that overflows with stars. */
    return end - at > 2 && memcmp(at, "***", 3) == 0 && memcmp(at, at + 1, end - at - 1) == 0;
}

static bool skip_group_separator(const char **at, const char *end)
{
    static const char *const separators[] = {",", ".", " ", "'", "’", "\u00a0", "\u202f", "\u2009"};
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (skip(at, end, separators[i]))
            return true;
    return false;
}

bool number_may_be_grouped(struct field field)
{
    const char *at = field.text, *end = at + field.length;
    struct decimal unused = {0};
    skip_sign(&at, end);
    if (at == end || *at == '0')
        return false;
    const int leading = take_digits(&at, end, &unused);
    if (leading < 1 || leading > 3)
        return false;
    for (const char *first = at; at < end;) {
        const char *separator = at;
        if (!skip_group_separator(&at, end))
            return false;
        const bool is_mark = *separator != *first && (*separator == '.' || *separator == ',');
        if (take_digits(&at, end, &unused) != 3 && !is_mark)
            return false;
        if (at == end || is_mark)
            return at == end;
    }
    return false;
}

struct number number_read(struct field field)
{
    if (field.length == 0)
        return (struct number){.token = TOKEN_EMPTY};
    const char *at = field.text, *end = at + field.length;
    const bool negative = skip_sign(&at, end);
    const char *start = at;
    struct number number = {.token = TOKEN_NUMBER};
    struct decimal decimal = {0};
    const int whole = take_digits(&at, end, &decimal);
    int decimals = 0;
    if (at < end && (*at == '.' || *at == ',')) {
        number.mark = *at++;
        decimals = take_digits(&at, end, &decimal);
    }
    decimal.exponent = -decimals;

    const bool has_digits = decimals > 0 || (whole > 0 && number.mark != ',');
    if (!has_digits || (at < end && !read_exponent(at, end, number.mark, &decimal.exponent))) {
        if (number_may_be_grouped(field))
            return (struct number){.token = TOKEN_GROUPED};
        return (struct number){.token = is_missing(start, end) ? TOKEN_MISSING : TOKEN_WORD};
    }
    if (!convert_quickly(decimal, &number.value))
        number.value = convert(start, at, decimal.exponent);
    number.value *= negative ? -1 : 1;
    number.token = isinf(number.value) ? TOKEN_MISSING : TOKEN_NUMBER;
    return number;
}
