#include "tui/terminal/seams.h"

#include <stdbool.h>
#include <string.h>

/* Characters for private use. */
#define FULL_STAND_IN "\ue000"
#define UPPER_STAND_IN "\ue001"

#define REVERSE_ON "\033[7m"
#define REVERSE_OFF "\033[27m"

wchar_t seams_stand_in(wchar_t glyph)
{
    return glyph == L'█' ? *L"" FULL_STAND_IN : glyph == L'▀' ? *L"" UPPER_STAND_IN : glyph;
}

/* The length of a sequence that only moves the cursor, or 0. */
static size_t move_length(const char *bytes)
{
    if (bytes[0] != '\033' || bytes[1] != '[')
        return 0;
    size_t length = 2;
    while ((bytes[length] >= '0' && bytes[length] <= '9') || bytes[length] == ';')
        length++;
    return bytes[length] == 'C' || bytes[length] == 'G' || bytes[length] == 'H' ? length + 1 : 0;
}

static char *append(char *copy, const char *bytes, size_t count)
{
    return (char *)memcpy(copy, bytes, count) + count;
}

#define APPEND(copy, literal) append(copy, literal, sizeof(literal) - 1)
#define STARTS_WITH(bytes, literal) (strncmp(bytes, literal, sizeof(literal) - 1) == 0)

static bool is_stand_in(const char *bytes)
{
    return *bytes == *FULL_STAND_IN &&
           (STARTS_WITH(bytes, FULL_STAND_IN) || STARTS_WITH(bytes, UPPER_STAND_IN));
}

/* Replaces a run of stand-ins, with any moves among them, and steps `*bytes` past it. */
static char *replace_run(char *copy, const char **bytes)
{
    copy = APPEND(copy, REVERSE_ON);
    for (size_t move; move = move_length(*bytes), is_stand_in(*bytes + move);) {
        if (move)
            copy = append(copy, *bytes, move);
        copy = STARTS_WITH(*bytes + move, FULL_STAND_IN) ? APPEND(copy, " ") : APPEND(copy, "▄");
        *bytes += move + strlen(FULL_STAND_IN);
    }
    return APPEND(copy, REVERSE_OFF);
}

char *seams_replace(char *copy, const char *bytes, size_t count)
{
    for (const char *end = bytes + count; bytes < end;) {
        if (is_stand_in(bytes))
            copy = replace_run(copy, &bytes);
        else
            *copy++ = *bytes++;
    }
    return copy;
}
