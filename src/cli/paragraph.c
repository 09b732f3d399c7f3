#include "cli/paragraph.h"

#include <stdio.h>
#include <string.h>

enum { MARGIN = 79 };

static int columns_of(const char *word, size_t length)
{
    int columns = 0;
    for (size_t i = 0; i < length; i++)
        columns += (word[i] & 0xc0) != 0x80; /* other bytes continue a character */
    return columns;
}

void print_paragraph(const char *lead, int indent, const char *text)
{
    int column = printf("%s", lead);
    for (size_t length; (length = strcspn(text, " ")) > 0; text += strspn(text, " ")) {
        const int width = columns_of(text, length);
        if (column > 0 && column >= indent && (*lead || column + 1 + width > MARGIN)) {
            putchar('\n');
            column = 0;
        }
        const int gap = column < indent ? indent - column : column > 0;
        column += printf("%*s", gap, "") + width;
        for (; length > 0; length--, text++)
            putchar(*text == '~' ? ' ' : *text);
        lead = "";
    }
    putchar('\n');
}
