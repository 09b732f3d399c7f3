#include "engine/reader/lines.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, MAX_LINE_MEGABYTES = 16 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

void lines_free(struct lines *lines)
{
    free(lines->buffer);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A row that starts with one of these is a bad row, and must not pass for a comment. */
static bool is_spreadsheet_error(const char *text)
{
    static const char *const errors[] = {"#N/A",   "#DIV/0!", "#VALUE!", "#REF!",  "#NUM!",
                                         "#NAME?", "#NULL!",  "#NV",     "#WERT!", "#ZAHL!"};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (starts_with(text, errors[i]) && !isalpha((unsigned char)text[strlen(errors[i])]))
            return true;
    return false;
}

/* The # of "run #3" or of "a,#ff0000" belongs to its field. */
static bool starts_comment(const char *start, const char *hash)
{
    const char *before = hash;
    while (before > start && isblank((unsigned char)before[-1]))
        before--;
    if (is_spreadsheet_error(hash))
        return false;
    if (before == start || isdigit((unsigned char)before[-1]))
        return true;
    return before < hash &&
           (isspace((unsigned char)hash[1]) || !isalpha((unsigned char)before[-1]));
}

/* Follows the quotes from `at`, and returns where a comment starts, or else `end`. */
static char *find_comment(struct lines *lines, const char *start, char *at, char *end)
{
    for (; at < end; at++) {
        if (*at == '#' && !lines->in_quotes && starts_comment(start, at))
            return at;
        if (*at != '"')
            continue;
        lines->next.has_quotes = true;
        if (lines->in_quotes && at[1] == '"')
            at++;
        else
            lines->in_quotes = !lines->in_quotes && (at == start || strchr(",;|\t ", at[-1]));
    }
    return end;
}

/* Steps over a byte order mark, and the second half of a CRLF. */
static void skip_invisible(struct lines *lines)
{
    const char *at = lines->buffer + lines->scanned;
    if (lines->after_return && lines->scanned < lines->filled) {
        lines->after_return = false;
        lines->scanned += *at == '\n';
    }
    if (lines->in_quotes)
        return;
    at = lines->buffer + lines->scanned;
    if (*at == *BYTE_ORDER_MARK && starts_with(at, BYTE_ORDER_MARK))
        lines->scanned += strlen(BYTE_ORDER_MARK);
    lines->start = lines->scanned;
    lines->next = (struct line){.number = lines->finished + 1};
}

bool lines_take(struct lines *lines, struct line *line)
{
    if (!lines->buffer)
        return false;
    char *start, *end, *comment;
    do {
        skip_invisible(lines);
        start = lines->buffer + lines->start;
        char *special = lines->buffer + lines->scanned;
        special += strcspn(special, "\n\r\"#");
        end = *special == '"' || *special == '#' ? special + strcspn(special, "\n\r") : special;
        if (*end == '\0')
            return false;
        comment = find_comment(lines, start, special, end);
        lines->after_return = *end == '\r';
        lines->scanned = end + 1 - lines->buffer;
        lines->finished++;
    } while (lines->in_quotes);

    *line = lines->next;
    line->comment = comment < end && start + strspn(start, " \t") == comment;
    line->text = line->comment ? comment + strspn(comment, "#") : start;
    line->length = (line->comment ? end : comment) - line->text;
    line->text[line->length] = '\0';
    line->has_quotes |= line->comment && strchr(line->text, '"');
    lines->start = lines->scanned;
    return true;
}

/* Why the bytes in hand can never become a line, if so. */
static bool check_unfinished(const struct lines *lines, struct error *error)
{
    const size_t length = lines->filled - lines->start;
    const bool too_long = length > (size_t)MAX_LINE_MEGABYTES << 20;
    if (length > 0 && memchr(lines->buffer + lines->start, '\0', length))
        return refuse(error,
                      "line %" PRIu64 " is binary, compressed or UTF-16: "
                      "save the data as plain text or CSV, in UTF-8",
                      lines->finished + 1);
    if (lines->in_quotes && (lines->ended || too_long))
        return refuse(error, "line %" PRIu64 ": a quote is never closed", lines->next.number);
    return !too_long || refuse(error, "line %" PRIu64 " is longer than %d MB", lines->next.number,
                               MAX_LINE_MEGABYTES);
}

static bool make_space(struct lines *lines, struct error *error)
{
    if (lines->start > 0)
        memmove(lines->buffer, lines->buffer + lines->start, lines->filled - lines->start);
    lines->scanned -= lines->start;
    lines->filled -= lines->start;
    lines->start = 0;
    if (lines->filled + CHUNK < lines->capacity)
        return true;
    const size_t capacity = 2 * (lines->filled + CHUNK);
    char *buffer = realloc(lines->buffer, capacity);
    if (!buffer)
        return fail(error, "out of memory");
    buffer[lines->filled] = '\0';
    lines->buffer = buffer;
    lines->capacity = capacity;
    return true;
}

enum reading lines_fetch(struct lines *lines, struct error *error)
{
    if (!check_unfinished(lines, error))
        return READING_FAILED;
    if (lines->ended)
        return READING_ENDED;
    if (poll(&(struct pollfd){.fd = lines->descriptor, .events = POLLIN}, 1, 0) <= 0)
        return READING_WAITING;
    if (!make_space(lines, error))
        return READING_FAILED;

    const ssize_t count = read(lines->descriptor, lines->buffer + lines->filled, CHUNK);
    if (count > 0) {
        lines->filled += count;
    } else if (count == 0) {
        lines->buffer[lines->filled++] = '\n'; /* the last line may lack one */
        lines->ended = true;
    }
    lines->buffer[lines->filled] = '\0';
    if (count >= 0 || errno == EINTR || errno == EAGAIN)
        return count >= 0 ? READING_ROWS : READING_WAITING;
    fail(error, "cannot read: %s", strerror(errno));
    return READING_FAILED;
}
