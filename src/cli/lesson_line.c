#include "cli/lesson_line.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "cli/options.h"
#include "model/models.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each ends with NULL. */
static const char *const BLANKS[] = {" ", "\t", "\f", "\v", "\u00a0", "\u2009", "\u202f", NULL};
static const char *const INVISIBLES[] = {"\ufeff", "\u200b", "\u00ad", NULL};
static const char *const QUOTES[] = {"\"", "'", "“", "”", "„", "‘", "’", NULL};
static const char *const DASHES[] = {"–", "—", NULL};
static const char *const HYPHENS[] = {"-", "\u2010", "\u2011", "\u2212", NULL};
static const char *const TIMES[] = {"×", NULL};

/* Moves past one of the marks, if the text begins with one. */
static bool skip(const char **text, const char *const *marks)
{
    for (; *marks; marks++) {
        if (strncmp(*text, *marks, strlen(*marks)) == 0) {
            *text += strlen(*marks);
            return true;
        }
    }
    return false;
}

void line_tidy(char *line)
{
    char *end = line;
    bool blank = false;
    for (const char *next = line; *next;) {
        if (skip(&next, BLANKS)) {
            blank = end > line;
        } else if (!skip(&next, INVISIBLES)) {
            if (blank)
                *end++ = ' ';
            *end++ = *next++;
            blank = false;
        }
    }
    *end = '\0';
}

/* Copies one word, which can only shrink, and returns the end of the copy. */
static char *copy_word(const char **text, char *word)
{
    char *end = word;
    for (bool quoted = false; **text && (quoted || **text != ' ');) {
        if (skip(text, QUOTES))
            quoted = !quoted;
        else if (skip(text, DASHES)) /* made of the two before an option, or of a minus sign */
            end = stpcpy(end, end == word && isalpha((unsigned char)**text) ? "--" : "-");
        else if (skip(text, HYPHENS))
            *end++ = '-';
        else if (skip(text, TIMES))
            *end++ = 'x';
        else
            *end++ = *(*text)++;
    }
    *end = '\0';
    return end;
}

struct line_words line_split(const char *line)
{
    struct line_words words = {.prompted = strncmp(line, "$ ", 2) == 0,
                               .storage = allocate(strlen(line) + 1, 1)};
    char *room = words.storage;
    for (line += words.prompted ? 2 : 0; *line; line += *line == ' ') {
        words.items = make_room(words.items, words.count, sizeof *words.items);
        words.items[words.count++] = room;
        room = copy_word(&line, room) + 1;
    }
    return words;
}

void line_words_free(struct line_words *words)
{
    free(words->items);
    free(words->storage);
}

static bool has_option(const struct line_words *words)
{
    for (size_t i = 1; i < words->count; i++) {
        const size_t dashes = strspn(words->items[i], "-");
        if (dashes > 0 && isalpha((unsigned char)words->items[i][dashes]))
            return true;
    }
    return false;
}

/* A full stop or a comma shows that a word is prose. */
static bool resembles(const char *word, const char *name)
{
    struct suggestion suggestion = {.typed = word};
    suggest(&suggestion, name);
    return suggestion.best && !ispunct((unsigned char)word[strlen(word) - 1]);
}

static bool resembles_model(const char *word)
{
    for (const struct model *const *model = models; *model; model++)
        if (resembles(word, (*model)->name))
            return true;
    return false;
}

bool line_is_command(const struct line_words *words)
{
    if (words->count == 0 || !resembles(words->items[0], "ergodic"))
        return false;
    if (words->prompted)
        return true;
    const bool exact = strcmp(words->items[0], "ergodic") == 0;
    if (words->count == 1)
        return exact;
    const char *second = words->items[1];
    if (model_named(second) || command_named(second) != COMMAND_LIVE)
        return exact || words->count == 2 || has_option(words);
    if (words->count == 2 && exact && resembles_model(second))
        return true;
    return has_option(words) && (exact || *second == '-' || resembles_model(second));
}
