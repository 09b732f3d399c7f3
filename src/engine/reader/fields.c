#include "engine/reader/fields.h"

#include "base/memory.h"

#include <csv.h>
#include <string.h>

void fields_free(struct fields *fields)
{
    free(fields->items);
    free(fields->unquoted);
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static bool is_no_break_space(const char *text)
{
    return text[0] == '\xc2' && text[1] == '\xa0';
}

static inline void add(struct fields *fields, const char *start, const char *end)
{
    while (start < end && (is_blank(*start) || (end - start > 1 && is_no_break_space(start))))
        start += is_blank(*start) ? 1 : 2;
    while (start < end && (is_blank(end[-1]) || (end - start > 1 && is_no_break_space(end - 2))))
        end -= is_blank(end[-1]) ? 1 : 2;
    if (fields->count == fields->allocated)
        fields->items = make_room(fields->items, fields->allocated++, sizeof *fields->items);
    fields->items[fields->count++] = (struct field){start, end - start};
    if (start < end)
        fields->width = fields->count;
}

static void split_at_blanks(struct fields *fields, const char *at)
{
    for (;;) {
        while (is_blank(*at))
            at++;
        if (*at == '\0')
            return;
        const char *start = at;
        at += strcspn(at, " \t");
        add(fields, start, at);
    }
}

static void split_plain(struct fields *fields, const char *at, const char *end)
{
    for (const char *next; (next = memchr(at, fields->separator, end - at)); at = next + 1)
        add(fields, at, next);
    add(fields, at, end);
}

/* libcsv gives NULL for an empty field without quotes, of which a run of blanks makes many. */
static void add_unquoted(void *text, size_t length, void *context)
{
    struct fields *fields = context;
    char *start = fields->unquoted_end;
    if (text)
        memcpy(start, text, length);
    fields->unquoted_end += length;
    if (text || fields->separator != BLANKS)
        add(fields, start, fields->unquoted_end);
}

static bool split_quoted(struct fields *fields, const struct line *line)
{
    free(fields->unquoted);
    fields->unquoted = allocate(2, line->length + 1);
    char *copy = memcpy(fields->unquoted, line->text, line->length);
    fields->unquoted_end = copy + line->length + 1;
    for (char *tab = copy; fields->separator == BLANKS && (tab = strchr(tab, '\t'));)
        *tab = BLANKS;

    /* An inch mark is harmless, but a stray quote that spans lines would swallow rows. */
    const int strictness = strpbrk(copy, "\n\r") ? CSV_STRICT | CSV_STRICT_FINI : 0;
    struct csv_parser parser;
    csv_init(&parser, (unsigned char)(CSV_EMPTY_IS_NULL | strictness));
    csv_set_delim(&parser, fields->separator);
    csv_set_blk_size(&parser, line->length + 2);
    const bool parsed =
        csv_parse(&parser, copy, line->length, add_unquoted, NULL, fields) == line->length &&
        csv_fini(&parser, add_unquoted, NULL, fields) == 0;
    csv_free(&parser);
    return parsed;
}

bool fields_split(struct fields *fields, const struct line *line, char separator)
{
    fields->count = fields->width = 0;
    fields->separator = separator;
    if (line->has_quotes)
        return split_quoted(fields, line);
    if (separator == BLANKS)
        split_at_blanks(fields, line->text);
    else
        split_plain(fields, line->text, line->text + line->length);
    return true;
}
