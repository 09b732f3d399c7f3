#include "cli/words.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "engine/setup.h"
#include "model/ising/ising.h"
#include "model/models.h"
#include "plot/canvas.h"

#include <stdio.h>
#include <string.h>

void words_add(struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return;
    if (words->count < COUNT_OF(words->items))
        snprintf(words->items[words->count++], sizeof *words->items, "%s", word);
}

struct text words_joined(const struct words *words, const char *separator)
{
    struct text text = {""};
    for (size_t i = 0; i < words->count; i++)
        text_append(&text, "%s%s", i ? separator : "", words->items[i]);
    return text;
}

bool words_find(const struct words *words, const char *demand, const char *text, int *index,
                struct error *error)
{
    struct suggestion suggestion = {.typed = text};
    for (*index = 0; *index < (int)words->count; ++*index) {
        if (strcmp(words->items[*index], text) == 0)
            return true;
        suggest(&suggestion, words->items[*index]);
    }
    return refuse(error, "%s %s%s, not '%.40s'%s", demand, words->count > 1 ? "one of " : "",
                  words_joined(words, ", ").chars, text, suggestion_text(&suggestion, "").chars);
}

static struct words words_of(const char *const *names, size_t count)
{
    struct words words = {.count = 0};
    for (size_t i = 0; i < count; i++)
        words_add(&words, names[i]);
    return words;
}

struct words words_of_choices(const struct parameter *parameter)
{
    const bool has_choices = parameter->kind == PARAMETER_CHOICE;
    return words_of(parameter->choices, has_choices ? parameter_choice_count(parameter) : 0);
}

struct words words_of_models(void)
{
    struct words words = {.count = 0};
    for (const struct model *const *model = models; *model; model++)
        words_add(&words, (*model)->name);
    return words;
}

struct words words_of_shells(void)
{
    static const char *const names[] = {"bash", "zsh"};
    return words_of(names, COUNT_OF(names));
}

void words_add_observables(struct words *words, const struct settings *settings)
{
    struct observable list[MAX_OBSERVABLES];
    const size_t count = settings->model->observables(settings, list);
    for (size_t i = 0; i < count; i++)
        if (!list[i].hidden)
            words_add(words, list[i].name);
}

struct words words_of_observables(const struct model *model)
{
    struct words words = {.count = 0};
    const struct settings usual = settings_default(model, USE_RUN);
    words_add_observables(&words, &usual);
    for (size_t i = 0; i < model->parameter_count; i++) {
        const size_t choices = words_of_choices(&model->parameters[i]).count;
        for (size_t choice = 0; choice < choices; choice++) {
            struct settings settings = usual;
            settings_set(&settings, i, (union value){.integer = (int)choice});
            words_add_observables(&words, &settings);
        }
    }
    return words;
}

struct words words_of_parameters(const struct model *model)
{
    struct words words = {.count = 0};
    for (size_t i = 0; i < model->parameter_count; i++)
        words_add(&words, model->parameters[i].name);
    return words;
}

struct words words_of_swings(const struct model *model)
{
    struct words words = {.count = 0};
    for (size_t i = 0; i < model->parameter_count; i++)
        if (model->parameters[i].kind == PARAMETER_REAL && !model->parameters[i].restarts)
            words_add(&words, model->parameters[i].name);
    return words;
}

struct words words_of_views(const struct model *model)
{
    (void)model;
    return words_of(&view_names[VIEW_BINNING], VIEW_COUNT - VIEW_BINNING);
}

struct words words_of_glyphs(const struct model *model)
{
    (void)model;
    return words_of(glyph_set_names, GLYPHS_COUNT);
}

struct words words_of_formats(const struct model *model)
{
    (void)model;
    static const char *const names[] = {"table", "csv"};
    return words_of(names, COUNT_OF(names));
}

struct words words_of_orders(const struct model *model)
{
    (void)model;
    return words_of_choices(&ising_model.parameters[ISING_ORDER]);
}
