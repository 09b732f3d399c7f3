#include "model/settings.h"

#include "stats/rng.h"

#include <math.h>
#include <string.h>

static void complete(struct settings *settings)
{
    if (settings->model->complete)
        settings->model->complete(settings);
}

struct settings settings_default(const struct model *model, enum use use)
{
    struct settings settings = {.model = model, .use = use};
    for (size_t i = 0; i < model->parameter_count; i++)
        settings.values[i] = model->parameters[i].initial;
    complete(&settings);
    return settings;
}

int settings_find(const struct model *model, const char *name)
{
    for (size_t i = 0; i < model->parameter_count; i++)
        if (strcmp(model->parameters[i].name, name) == 0)
            return (int)i;
    return NO_PARAMETER;
}

void settings_set(struct settings *settings, size_t parameter, union value value)
{
    settings->values[parameter] = value;
    settings->given[parameter] = true;
    complete(settings);
}

bool settings_parse(struct settings *settings, size_t parameter, const char *text,
                    struct error *error)
{
    const struct parameter *described = &settings->model->parameters[parameter];
    union value value;
    if (parameter_is_landmark(described, text))
        value.real = settings_landmark(settings, parameter);
    else if (!parameter_parse(described, text, &value, error))
        return false;
    settings_set(settings, parameter, value);
    return true;
}

bool settings_check(const struct settings *settings, struct error *error)
{
    return !settings->model->check || settings->model->check(settings, error);
}

bool settings_applies(const struct settings *settings, size_t parameter)
{
    return !settings->model->applies || settings->model->applies(settings, parameter);
}

struct text settings_format(const struct settings *settings, size_t parameter)
{
    return parameter_format(&settings->model->parameters[parameter], settings->values[parameter]);
}

double settings_landmark(const struct settings *settings, size_t parameter)
{
    const struct model *model = settings->model;
    return model->parameters[parameter].landmark ? model->landmark(settings, parameter) : NAN;
}

static void ask(void (*question)(const struct settings *, double *),
                const struct settings *settings, double *values)
{
    for (size_t i = 0; i < MAX_OBSERVABLES; i++)
        values[i] = NAN;
    if (question)
        question(settings, values);
}

void settings_exact(const struct settings *settings, double *values)
{
    ask(settings->model->exact, settings, values);
}

void settings_guide(const struct settings *settings, double *values)
{
    ask(settings->model->guide, settings, values);
}

static uint64_t mix_in(uint64_t key, const char *text)
{
    do
        key = rng_derive(key, (unsigned char)*text);
    while (*text++);
    return key;
}

uint64_t settings_key(const struct settings *settings, uint64_t seed)
{
    uint64_t key = mix_in(seed, settings->model->name);
    for (size_t i = 0; i < settings->model->parameter_count; i++)
        if (settings_applies(settings, i))
            key = mix_in(key, settings_format(settings, i).chars);
    return key;
}

uint64_t settings_default_steps(const struct settings *settings)
{
    const double steps = fmax(1e9 / settings->model->step_nanoseconds(settings), 1);
    const double unit = pow(10, floor(log10(steps)));
    return (uint64_t)(round(steps / unit) * unit);
}
