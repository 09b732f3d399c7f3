#include "support/emulator.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void emulator_resize(struct emulator *emulator, int width, int height)
{
    emulator->width = LESSER(width, EMULATOR_COLUMNS);
    emulator->height = LESSER(height, EMULATOR_ROWS);
    emulator->x = emulator->y = emulator->top = 0;
    emulator->bottom = emulator->height - 1;
    memset(emulator->cells, ' ', sizeof emulator->cells);
}

static void move_to(struct emulator *emulator, int x, int y)
{
    emulator->x = CLAMP(x, 0, emulator->width - 1);
    emulator->y = CLAMP(y, 0, emulator->height - 1);
}

/* Moves the rows from `top` to the end of the scrolling region up, or down if `count` < 0. */
static void scroll_rows(struct emulator *emulator, int top, int count)
{
    for (int i = 0; i <= emulator->bottom - top; i++) {
        const int y = count > 0 ? top + i : emulator->bottom - i, from = y + count;
        if (from >= top && from <= emulator->bottom)
            memcpy(emulator->cells[y], emulator->cells[from], EMULATOR_COLUMNS);
        else
            memset(emulator->cells[y], ' ', EMULATOR_COLUMNS);
    }
}

static void index_by(struct emulator *emulator, int step)
{
    if (emulator->y == (step > 0 ? emulator->bottom : emulator->top))
        scroll_rows(emulator, emulator->top, step);
    else
        move_to(emulator, emulator->x, emulator->y + step);
}

static void print(struct emulator *emulator, char glyph)
{
    if (emulator->x == emulator->width) {
        emulator->x = 0;
        index_by(emulator, 1);
    }
    emulator->cells[emulator->y][emulator->x++] = emulator->last = glyph;
}

static void erase_cells(struct emulator *emulator, int x, int count)
{
    memset(&emulator->cells[emulator->y][x], ' ', LESSER(count, emulator->width - x));
}

static void end_frame(struct emulator *emulator)
{
    char *end = emulator->screen;
    for (int y = 0; y < emulator->height; y++) {
        memcpy(end, emulator->cells[y], emulator->width);
        end += emulator->width;
        *end++ = '\n';
    }
    *end = '\0';
    emulator->frames++;
}

static void erase_screen(struct emulator *emulator, bool whole)
{
    erase_cells(emulator, emulator->x, emulator->width);
    for (int y = whole ? 0 : emulator->y + 1; y < emulator->height; y++)
        memset(emulator->cells[y], ' ', EMULATOR_COLUMNS);
    emulator->clears += whole;
}

static void obey(struct emulator *emulator, const char *parameters, char final)
{
    char *rest;
    const int first = (int)strtol(parameters, &rest, 10), count = GREATER(first, 1);
    const int second = *rest == ';' ? (int)strtol(rest + 1, NULL, 10) : 0;
    const int x = emulator->x, y = emulator->y;
    if (strchr("ABCD", final)) {
        const int step = strchr("AD", final) ? -count : count;
        move_to(emulator, final >= 'C' ? x + step : x, final >= 'C' ? y : y + step);
    } else if (strchr("GdH", final)) {
        move_to(emulator,
                final == 'G'   ? count - 1
                : final == 'H' ? second - 1
                               : x,
                final == 'G' ? y : count - 1);
    } else if (strchr("STML", final)) {
        scroll_rows(emulator, final >= 'S' ? emulator->top : y,
                    strchr("SM", final) ? count : -count);
    } else if (final == 'X') {
        erase_cells(emulator, x, count);
    } else if (final == 'K') {
        erase_cells(emulator, first == 1 ? 0 : x, first == 1 ? x + 1 : emulator->width);
    } else if (final == 'J') {
        erase_screen(emulator, first == 2);
    } else if (final == 'b') {
        for (int i = 0; i < count; i++)
            print(emulator, emulator->last);
    } else if (final == 'r') {
        emulator->top = LESSER(count, emulator->height) - 1;
        emulator->bottom = CLAMP(second, 1, emulator->height) - 1;
        move_to(emulator, 0, 0);
    }
}

static bool continue_sequence(struct emulator *emulator, char byte)
{
    char *sequence = emulator->sequence;
    const int length = emulator->sequence_length;
    sequence[length] = byte;
    sequence[length + 1] = '\0';
    const bool goes_on = length == 1 ? byte == '[' || byte == '(' : byte < '@';
    emulator->sequence_length =
        goes_on && length + 2 < (int)sizeof emulator->sequence ? length + 1 : 0;
    if (goes_on)
        return false;
    if (strcmp(sequence, "\033[?2026l") == 0)
        end_frame(emulator);
    else if (strcmp(sequence, "\033M") == 0)
        index_by(emulator, -1);
    else if (sequence[1] == '[')
        obey(emulator, sequence + 2, byte);
    return strcmp(sequence, "\033[5n") == 0;
}

bool emulator_feed(struct emulator *emulator, char byte)
{
    const unsigned char code = byte;
    if (byte == '\033') {
        emulator->sequence[0] = byte;
        emulator->sequence_length = 1;
    } else if (emulator->sequence_length > 0) {
        return continue_sequence(emulator, byte);
    } else if (byte == '\r' || byte == '\b') {
        move_to(emulator, byte == '\r' ? 0 : emulator->x - 1, emulator->y);
    } else if (byte == '\n') {
        index_by(emulator, 1);
    } else if (code >> 6 == 2) { /* it continues a character */
        emulator->cells[emulator->y][GREATER(emulator->x - 1, 0)] = byte;
    } else if (code >= ' ') {
        print(emulator, byte);
    }
    return false;
}
