#ifndef MODEL_SETTINGS_H
#define MODEL_SETTINGS_H

#include "model/model.h"

enum { NO_PARAMETER = -1 };

struct settings settings_default(const struct model *model, enum use use);

/* The index of the parameter with this name, or NO_PARAMETER. */
int settings_find(const struct model *model, const char *name);

/* Both mark the parameter as given, and update the defaults that depend on it. */
void settings_set(struct settings *settings, size_t parameter, union value value);
bool settings_parse(struct settings *settings, size_t parameter, const char *text,
                    struct error *error);

bool settings_check(const struct settings *settings, struct error *error);
bool settings_applies(const struct settings *settings, size_t parameter);
struct text settings_format(const struct settings *settings, size_t parameter);

/* NaN if the parameter has none. */
double settings_landmark(const struct settings *settings, size_t parameter);

/* For each of MAX_OBSERVABLES, NaN or its exact value; NaN or its guide. */
void settings_exact(const struct settings *settings, double *values);
void settings_guide(const struct settings *settings, double *values);

/* The key of the chain's random numbers. */
uint64_t settings_key(const struct settings *settings, uint64_t seed);

/* Enough for about a second. */
uint64_t settings_default_steps(const struct settings *settings);

#endif
