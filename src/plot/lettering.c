/* The text half of canvas.h. */
#include "plot/canvas.h"

#include "base/memory.h"
#include "plot/glyphs.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static int write_character(struct canvas canvas, int x, int y, struct style style,
                           wchar_t character)
{
    const wchar_t *substitute = glyph_substitute(canvas.glyphs, character);
    if (substitute) {
        while (*substitute)
            canvas_put(canvas, x++, y, *substitute++, style);
        return x;
    }
    const int width = wcwidth(character);
    if (width == 1) {
        canvas_put(canvas, x, y, character, style);
    } else if (width == 2 && x >= 0 && x + 1 < canvas.area.width && y >= 0 &&
               y < canvas.area.height) {
        *canvas_cell(canvas, x, y) = (struct cell){character, style};
        *canvas_cell(canvas, x + 1, y) = (struct cell){0, style};
    }
    return x + GREATER(width, 0);
}

static int write_characters(struct canvas canvas, int x, int y, struct style style,
                            const wchar_t *characters, size_t count)
{
    for (size_t i = 0; i < count; i++)
        x = write_character(canvas, x, y, style, characters[i]);
    return x;
}

int canvas_text(struct canvas canvas, int x, int y, struct style style, const char *text)
{
    wchar_t characters[sizeof(struct text)];
    const size_t count = text_decode(text, characters, COUNT_OF(characters));
    return write_characters(canvas, x, y, style, characters, count);
}

/* Text is measured by writing it above the canvas. */
enum { NOWHERE = -1 };

int canvas_text_width(struct canvas canvas, const char *text)
{
    return canvas_text(canvas, 0, NOWHERE, INK(COLOUR_PLAIN), text);
}

int canvas_text_before(struct canvas canvas, int x, int y, struct style style, const char *text)
{
    const int start = x - canvas_text_width(canvas, text);
    canvas_text(canvas, start, y, style, text);
    return start;
}

void canvas_text_centred(struct canvas canvas, int y, struct style style, const char *text)
{
    const int spare = canvas.area.width - canvas_text_width(canvas, text);
    canvas_text(canvas, GREATER(spare / 2, 0), y, style, text);
}

int canvas_paragraphs(struct canvas canvas, struct style style, const char *text)
{
    const size_t length = strlen(text);
    wchar_t *characters = allocate(length + 1, sizeof *characters);
    text_decode(text, characters, length);
    int x = 0, y = 0;
    for (const wchar_t *at = characters; *at;) {
        const size_t word = wcscspn(at, L" \n");
        if (x > 0 && write_characters(canvas, x, NOWHERE, style, at, word) > canvas.area.width) {
            x = 0;
            y++;
        }
        for (const wchar_t *end = at + word; at < end; at++) {
            if (x >= canvas.area.width) { /* a word longer than the line */
                x = 0;
                y++;
            }
            x = write_character(canvas, x, y, style, *at);
        }
        if (*at == L'\n') {
            x = 0;
            y++;
        } else if (*at) {
            x = write_character(canvas, x, y, style, L' ');
        }
        at += *at != L'\0';
    }
    free(characters);
    return y + (x > 0);
}

int canvas_rows_needed(struct canvas canvas, int width, const char *text)
{
    canvas.area = (struct rect){.width = width};
    return canvas_paragraphs(canvas, INK(COLOUR_PLAIN), text);
}
