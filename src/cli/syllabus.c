#include "cli/syllabus.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "cli/lesson.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool add_lesson(struct syllabus *syllabus, const char *path, const char *text, size_t length,
                       struct error *error)
{
    syllabus->lessons = make_room(syllabus->lessons, syllabus->count, sizeof *syllabus->lessons);
    if (!lesson_parse(&syllabus->lessons[syllabus->count], path, text, length, error))
        return false;
    syllabus->count++;
    return true;
}

bool syllabus_load(struct syllabus *syllabus, struct error *error)
{
    *syllabus = (struct syllabus){0};
    for (const struct lesson_source *source = shipped_lessons; source->path; source++)
        if (!add_lesson(syllabus, source->path, (const char *)source->text, source->length, error))
            return false;
    return true;
}

void syllabus_free(struct syllabus *syllabus)
{
    for (size_t i = 0; i < syllabus->count; i++)
        lesson_free(&syllabus->lessons[i]);
    free(syllabus->lessons);
}

static bool refuse_unread(const struct suggestion *suggestion, struct error *error)
{
    if (errno != ENOENT)
        return refuse(error, "cannot read '%.200s': %s", suggestion->typed, strerror(errno));
    return refuse(error, "there is no lesson or file '%.200s'%s", suggestion->typed,
                  suggestion->best ? suggestion_text(suggestion, "").chars
                                   : "; try 'ergodic lesson --list'");
}

const struct lesson *syllabus_choose(struct syllabus *syllabus, const char *name,
                                     struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < syllabus->count; i++) {
        if (strcmp(syllabus->lessons[i].name, name) == 0)
            return &syllabus->lessons[i];
        suggest(&suggestion, syllabus->lessons[i].name);
    }

    char *text = allocate(MAX_LESSON_BYTES + 1, 1);
    FILE *file = fopen(name, "r");
    const size_t length = file ? fread(text, 1, MAX_LESSON_BYTES + 1, file) : 0;
    const bool added = file && !ferror(file) ? add_lesson(syllabus, name, text, length, error)
                                             : refuse_unread(&suggestion, error);
    if (file)
        fclose(file);
    free(text);
    return added ? &syllabus->lessons[syllabus->count - 1] : NULL;
}

void syllabus_print(const struct syllabus *syllabus)
{
    size_t width = 0;
    for (size_t i = 0; i < syllabus->count; i++)
        width = GREATER(width, strlen(syllabus->lessons[i].name));
    for (size_t i = 0; i < syllabus->count; i++)
        printf("%-*s  %s\n", (int)width, syllabus->lessons[i].name, syllabus->lessons[i].title);
}
