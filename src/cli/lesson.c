#include "cli/lesson.h"

#include "base/memory.h"
#include "cli/invocation.h"
#include "cli/lesson_line.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct parser {
    struct lesson *lesson;
    size_t line;
    struct text_stream prose; /* of the step being read */
    size_t prose_line;        /* where that began, or 0 if it has not */
    bool after_blank;
};

/* "lessons/03-naive-errors.lesson" is "naive-errors". */
static char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *start = slash ? slash + 1 : path;
    const size_t digits = strspn(start, "0123456789");
    char *name = duplicate(digits && start[digits] == '-' ? start + digits + 1 : start);
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    text_make_printable(name);
    return name;
}

static bool is_utf8(const char *line, size_t length)
{
    /* Decoding stops at the first fault, so only a sound line reaches the mark after it. */
    char *marked = memcpy(allocate(length + 2, 1), line, length);
    marked[length] = '\n';
    wchar_t *characters = allocate(length + 1, sizeof *characters);
    const size_t count = text_decode(marked, characters, length + 1);
    const bool sound = count > 0 && characters[count - 1] == '\n';
    free(characters);
    free(marked);
    return sound;
}

static bool add_step(struct parser *parser, const struct line_words *words, struct error *error)
{
    if (strcasecmp(words->items[0], "ergodic") != 0)
        return refuse(error, "a command begins with ergodic, not '%.40s'", words->items[0]);
    struct invocation invocation;
    if (!invocation_parse(&invocation, FROM_LESSON, words->items + 1, words->count - 1, error)) {
        invocation_free(&invocation);
        return false;
    }
    struct lesson *lesson = parser->lesson;
    lesson->steps = make_room(lesson->steps, lesson->step_count, sizeof *lesson->steps);
    lesson->steps[lesson->step_count++] =
        (struct lesson_step){text_stream_close(&parser->prose), invocation.setup};
    text_stream_open(&parser->prose);
    parser->prose_line = 0;
    return true;
}

/* It begins with "- ", "* " or "1. ". */
static bool is_list_item(const char *line)
{
    const size_t digits = strspn(line, "0123456789");
    return digits ? strncmp(line + digits, ". ", 2) == 0
                  : (*line == '-' || *line == '*') && line[1] == ' ';
}

static void add_prose(struct parser *parser, const char *line)
{
    if (parser->prose_line)
        fputc(parser->after_blank || is_list_item(line) ? '\n' : ' ', parser->prose.file);
    else
        parser->prose_line = parser->line;
    fputs(line, parser->prose.file);
}

static bool read_line(struct parser *parser, char *line, struct error *error)
{
    struct lesson *lesson = parser->lesson;
    line_tidy(line);
    text_make_printable(line);
    struct line_words words = line_split(line);
    bool good = true;
    if (line_is_command(&words))
        good = add_step(parser, &words, error);
    else if (*line == '#' && !lesson->title && !lesson->step_count && !parser->prose_line)
        lesson->title = duplicate(line + strspn(line, "# "));
    else if (*line)
        add_prose(parser, line);
    parser->after_blank = !*line;
    line_words_free(&words);
    return good;
}

static bool read_lines(struct parser *parser, const char *text, size_t length, struct error *error)
{
    char *line = allocate(length + 1, 1);
    bool good = true;
    for (size_t at = 0; good && at < length; at++) {
        size_t used = 0;
        while (at < length && text[at] != '\n' && text[at] != '\r')
            line[used++] = text[at++];
        line[used] = '\0';
        at += at + 1 < length && text[at] == '\r' && text[at + 1] == '\n';
        parser->line++;
        good = is_utf8(line, used)
                   ? read_line(parser, line, error)
                   : refuse(error, "this is not UTF-8; save it as plain UTF-8 text");
    }
    free(line);
    return good;
}

static bool check_ending(struct parser *parser, struct error *error)
{
    if (!parser->prose_line && parser->lesson->step_count > 0)
        return true;
    parser->line = parser->prose_line ? parser->prose_line : GREATER(parser->line, 1);
    return refuse(error, "%s; a step is prose and then a line such as 'ergodic ising --temp 2'",
                  parser->prose_line ? "no command follows this prose" : "there are no steps");
}

bool lesson_parse(struct lesson *lesson, const char *path, const char *text, size_t length,
                  struct error *error)
{
    if (length > MAX_LESSON_BYTES)
        return refuse(error, "'%.200s' is over 1 MiB, which is too long for a lesson", path);
    *lesson = (struct lesson){.name = name_of(path)};
    struct parser parser = {.lesson = lesson};
    text_stream_open(&parser.prose);
    const bool good = read_lines(&parser, text, length, error) && check_ending(&parser, error);
    free(text_stream_close(&parser.prose));
    if (!good) {
        lesson_free(lesson);
        return refuse(error, "%.200s, line %zu: %s", path, parser.line, error->message);
    }
    if (!lesson->title || !*lesson->title) {
        free(lesson->title);
        lesson->title = duplicate(lesson->name);
    }
    return true;
}

void lesson_free(struct lesson *lesson)
{
    for (size_t i = 0; i < lesson->step_count; i++) {
        free(lesson->steps[i].prose);
        setup_free(&lesson->steps[i].setup);
    }
    free(lesson->steps);
    free(lesson->title);
    free(lesson->name);
}
