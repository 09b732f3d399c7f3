#include "base/text.h"

#include "base/memory.h"

#include <float.h>
#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text text_of(const char *format, ...)
{
    struct text text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.chars, sizeof text.chars, format, arguments);
    va_end(arguments);
    return text;
}

void text_append(struct text *text, const char *format, ...)
{
    const size_t length = strlen(text->chars);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->chars + length, sizeof text->chars - length, format, arguments);
    va_end(arguments);
}

struct text text_count(uint64_t count)
{
    uint64_t unit = 1;
    while (count / unit >= 1000)
        unit *= 1000;
    struct text text = text_of("%" PRIu64, count / unit);
    while (unit /= 1000)
        text_append(&text, ",%03" PRIu64, count / unit % 1000);
    return text;
}

struct text text_brief_count(double count)
{
    if (count < 999999.5)
        return text_count((uint64_t)llround(fmax(count, 0)));
    double scaled = count / 1e6;
    for (const char *suffix = "MGT"; *suffix; suffix++) {
        if (scaled < 999.5)
            return text_of("%.3g%c", scaled, *suffix);
        scaled /= 1000;
    }
    return text_of("%.2g", count);
}

struct text text_counted(double count, const char *noun)
{
    return text_of("%s %s%s", text_brief_count(count).chars, noun, round(count) == 1 ? "" : "s");
}

struct text text_exact(double number)
{
    struct text text = {""};
    for (int digits = DBL_DIG; !isnan(number) && digits <= DBL_DECIMAL_DIG; digits++) {
        text = text_of("%.*g", digits, number + 0.0); /* adding 0 turns -0 into 0 */
        if (strtod(text.chars, NULL) == number)
            break;
    }
    return text;
}

struct text text_rounded(double number, double error)
{
    if (isnan(number))
        return (struct text){""};
    if (!(error > 0) || isinf(error) || isinf(number))
        return text_of("%.6g", number + 0.0);
    const int last_place = (int)floor(log10(error / 0.995)) - 1;
    const int first_place = (int)floor(log10(fmax(fabs(number), error)));
    if (first_place < -5 || last_place > 4)
        return text_of("%.*e", CLAMP(first_place - last_place, 0, DBL_DIG), number);
    const int decimals = CLAMP(-last_place, 0, GREATER(DBL_DIG - first_place, 0));
    const double unit = pow(10, last_place);
    return text_of("%.*f", decimals, round(number / unit) * unit + 0.0);
}

void text_make_printable(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) /* the C1 controls */
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7f)
            *at = '?';
    }
}

size_t text_decode(const char *text, wchar_t *characters, size_t capacity)
{
    static pthread_mutex_t in_use = PTHREAD_MUTEX_INITIALIZER;
    static iconv_t decoder;
    pthread_mutex_lock(&in_use);
    if (!decoder)
        decoder = iconv_open("WCHAR_T", "UTF-8");
    union {
        const char *text;
        char *bytes; /* iconv only reads them, but does not say so */
    } input = {text};
    char *output = (char *)characters;
    size_t unread = strlen(text), room = capacity * sizeof *characters;
    iconv(decoder, &input.bytes, &unread, &output, &room);
    pthread_mutex_unlock(&in_use);
    return capacity - room / sizeof *characters;
}
