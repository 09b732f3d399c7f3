/* The words that may stand in some place of a command line. */
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include "model/model.h"

struct words {
    char items[MAX_OBSERVABLES + 1][32];
    size_t count;
};

/* Leaves out a word that is there already. */
void words_add(struct words *words, const char *word);

/* "a, b, c" for the separator ", ". */
struct text words_joined(const struct words *words, const char *separator);

/* Finds `text`. A refusal goes on from `demand`, as in "--view takes", to list the words. */
bool words_find(const struct words *words, const char *demand, const char *text, int *index,
                struct error *error);

/* Adds the visible observables of these settings. */
void words_add_observables(struct words *words, const struct settings *settings);

struct words words_of_choices(const struct parameter *parameter);
struct words words_of_models(void);
struct words words_of_shells(void);

/* What options take. Some depend on the model, and the others ignore it. */
struct words words_of_observables(const struct model *model);
struct words words_of_parameters(const struct model *model);
struct words words_of_swings(const struct model *model);
struct words words_of_views(const struct model *model);
struct words words_of_glyphs(const struct model *model);
struct words words_of_formats(const struct model *model);
struct words words_of_orders(const struct model *model);

#endif
