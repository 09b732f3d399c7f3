#include "engine/reader/choice.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CHOSEN = 4096 };

static bool add(struct choice *choice, size_t index, struct error *error)
{
    for (size_t i = 0; i < choice->count; i++)
        if (choice->columns[i].index == index)
            return true;
    if (choice->count == MAX_CHOSEN)
        return refuse(error, "more than %d columns: choose some with --column", MAX_CHOSEN);
    choice->columns = make_room(choice->columns, choice->count, sizeof *choice->columns);
    choice->columns[choice->count++] = (struct chosen){.index = index};
    return true;
}

/* The first column from `from` on with this name, or the width. */
static size_t find_name(const struct layout *layout, const char *name, size_t from)
{
    while (from < layout->width && (!*name || strcmp(layout->columns[from].name, name) != 0))
        from++;
    return from;
}

static bool refuse_unknown(const struct layout *layout, const char *word, struct error *error)
{
    struct text names = {""};
    for (size_t i = 0; i < layout->width; i++) {
        if (strlen(names.chars) > 150) {
            text_append(&names, ", ...");
            break;
        }
        if (layout->columns[i].name[0])
            text_append(&names, "%s%.40s", names.chars[0] ? ", " : ", or ",
                        layout->columns[i].name);
    }
    return refuse(error, "no column '%.40s': --column takes a number from 1 to %zu%s", word,
                  layout->width, names.chars);
}

/* A name comes before a position, or a column named 1 could be out of reach. */
static bool add_one(struct choice *choice, const struct layout *layout, const char *word,
                    struct error *error)
{
    const size_t named = find_name(layout, word, 0), again = find_name(layout, word, named + 1);
    if (again < layout->width)
        return refuse(error, "columns %zu and %zu are both named '%.40s': choose by number",
                      named + 1, again + 1, word);
    if (named < layout->width)
        return add(choice, named, error);
    const unsigned long position = strtoul(word, NULL, 10);
    if (word[strspn(word, "0123456789")] || position < 1 || position > layout->width)
        return refuse_unknown(layout, word, error);
    return add(choice, position - 1, error);
}

/* A word is a list, unless it is a name with a comma in it. */
static bool add_word(struct choice *choice, const struct layout *layout, const char *word,
                     struct error *error)
{
    if (find_name(layout, word, 0) < layout->width)
        return add_one(choice, layout, word, error);
    char *list = duplicate(word), *rest = list;
    bool added = true;
    for (const char *item; added && (item = strsep(&rest, ","));)
        added = add_one(choice, layout, item + strspn(item, " "), error);
    free(list);
    return added;
}

/* "energy", or "3" if it has no name, or "energy (3)" if another has the same. */
static char *name_of(const struct choice *choice, const struct layout *layout, size_t index)
{
    const char *name = layout->columns[index].name;
    size_t namesakes = 0;
    for (size_t i = 0; i < choice->count; i++)
        namesakes += strcmp(layout->columns[choice->columns[i].index].name, name) == 0;
    if (*name && namesakes == 1)
        return duplicate(name);
    return duplicate(*name ? text_of("%.200s (%zu)", name, index + 1).chars
                           : text_of("%zu", index + 1).chars);
}

bool choice_make(struct choice *choice, const struct layout *layout, const char *const *words,
                 size_t word_count, struct error *error)
{
    for (size_t i = 0; i < word_count; i++)
        if (!add_word(choice, layout, words[i], error))
            return false;
    for (size_t i = 0; word_count == 0 && i < layout->width; i++)
        if (layout->columns[i].series && !add(choice, i, error))
            return false;
    for (size_t i = 0; i < choice->count; i++)
        choice->columns[i].name = name_of(choice, layout, choice->columns[i].index);
    return choice->count > 0 || refuse(error, "no column holds a series of numbers");
}

void choice_free(struct choice *choice)
{
    for (size_t i = 0; i < choice->count; i++)
        free(choice->columns[i].name);
    free(choice->columns);
}
