#include "engine/reader/opening.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 1000, MOST_BYTES = 1 << 17, FEWEST_LINES = 8 };

void opening_free(struct opening *opening)
{
    for (size_t i = 0; i < opening->count; i++)
        free(opening->lines[i].text);
    free(opening->lines);
    free(opening->shapes);
    fields_free(&opening->fields);
}

static bool declares_separator(struct opening *opening, const struct line *line)
{
    const char *text = line->text + (line->text[0] == '"');
    if (opening->count > 0 || strncmp(text, "sep=", 4) != 0 || !text[4] ||
        !strchr(",;|:\t ", text[4]))
        return false;
    opening->declared = text[4];
    return true;
}

void opening_add(struct opening *opening, const struct line *line)
{
    const char *nothing = line->comment ? " \t-=#" : " \t";
    if (line->text[strspn(line->text, nothing)] == '\0' || declares_separator(opening, line))
        return;
    /* Of a run of comments, only the last can name the columns. */
    if (line->comment && opening->count > 0 && opening->lines[opening->count - 1].comment) {
        opening->bytes -= opening->lines[--opening->count].length;
        free(opening->lines[opening->count].text);
    }
    opening->lines = make_room(opening->lines, opening->count, sizeof *opening->lines);
    opening->lines[opening->count] = *line;
    opening->lines[opening->count++].text = duplicate(line->text);
    opening->bytes += line->length;
}

bool opening_is_full(const struct opening *opening)
{
    return opening->count >= (opening->bytes < MOST_BYTES ? MOST_LINES : FEWEST_LINES);
}

const struct fields *opening_fields(struct opening *opening, size_t line, char separator)
{
    fields_split(&opening->fields, &opening->lines[line], separator);
    return &opening->fields;
}

static struct shape shape_of(struct opening *opening, size_t line)
{
    const struct fields *fields = &opening->fields;
    const bool whole = fields_split(&opening->fields, &opening->lines[line], opening->separator);
    struct shape shape = {.count = fields->count, .width = fields->width};
    for (size_t i = 0; i < fields->width; i++) {
        const enum token token = number_read(fields->items[i]).token;
        shape.words += token == TOKEN_WORD;
        shape.missing += token == TOKEN_MISSING;
        shape.numbers += token == TOKEN_NUMBER || token == TOKEN_GROUPED;
        shape.starts_with_number |= shape.numbers > 0 && shape.words == 0;
    }
    if (!whole)
        return (struct shape){
            .width = 1, .words = 1, .starts_with_number = shape.starts_with_number};
    return shape;
}

static size_t row_from(const struct opening *opening, size_t line)
{
    while (line < opening->count && opening->shapes[line].numbers == 0 &&
           !shape_is_pure(opening->shapes[line]))
        line++;
    return line;
}

size_t opening_next_row(const struct opening *opening, size_t line)
{
    return row_from(opening, line + 1);
}

void opening_separate(struct opening *opening, char separator)
{
    opening->separator = separator;
    free(opening->shapes);
    opening->shapes = allocate(opening->count, sizeof *opening->shapes);
    opening->body = opening->count;
    for (size_t i = opening->count; i-- > 0;) {
        if (!opening->lines[i].comment)
            opening->shapes[i] = shape_of(opening, i);
        if (shape_is_pure(opening->shapes[i]))
            opening->body = i;
    }
    if (opening->body == opening->count)
        opening->body = row_from(opening, 0);
}
