#include "cli/values.h"

#include "base/memory.h"
#include "cli/words.h"
#include "engine/list.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const uint64_t MOST_STEPS = UINT64_C(1000000000000000000);

enum { MOST_THREADS = 1024 };

bool read_seed(struct invocation *invocation, const char *text, struct error *error)
{
    invocation->setup.seed_given = true;
    return list_parse_seeds(&invocation->setup.grid, text, error);
}

static bool count_between(const char *text, uint64_t low, uint64_t high, uint64_t *count)
{
    return count_parse(text, count) && *count >= low && *count <= high;
}

bool read_steps(struct invocation *invocation, const char *text, struct error *error)
{
    return count_between(text, 1, MOST_STEPS, &invocation->setup.steps) ||
           refuse(error, "--steps takes a whole number from 1 to 1e18, not '%.40s'", text);
}

bool read_discard(struct invocation *invocation, const char *text, struct error *error)
{
    invocation->setup.discard = DISCARD_AUTO;
    return strcasecmp(text, "auto") == 0 ||
           count_between(text, 0, MOST_STEPS, &invocation->setup.discard) ||
           refuse(error, "--discard takes a whole number from 0 to 1e18, or auto, not '%.40s'",
                  text);
}

bool read_threads(struct invocation *invocation, const char *text, struct error *error)
{
    uint64_t threads;
    if (!count_between(text, 1, MOST_THREADS, &threads))
        return refuse(error, "--threads takes a whole number from 1 to %d, not '%.40s'",
                      MOST_THREADS, text);
    invocation->setup.threads = (int)threads;
    return true;
}

/* Which observables there are depends on the other options, so the name is checked after them. */
bool read_observable(struct invocation *invocation, const char *text, struct error *error)
{
    struct setup *setup = &invocation->setup;
    if (!*text || strlen(text) >= sizeof setup->observable) {
        const struct words names = words_of_observables(setup->grid.model);
        return words_find(&names, "--observable takes", text, &(int){0}, error);
    }
    setup_show(setup, text);
    return true;
}

bool read_view(struct invocation *invocation, const char *text, struct error *error)
{
    const struct words views = words_of_views(NULL);
    int index;
    if (!words_find(&views, "--view takes", text, &index, error))
        return false;
    invocation->setup.view = VIEW_BINNING + index;
    return true;
}

static bool read_real(const struct parameter *described, const char *text, double *number,
                      struct error *error)
{
    union value value;
    if (!parameter_parse(described, text, &value, error))
        return false;
    *number = value.real;
    return true;
}

bool read_speed(struct invocation *invocation, const char *text, struct error *error)
{
    static const struct parameter speed = {
        .name = "speed", .limits = {1e-12, 1e12}, .landmark = "max"};
    invocation->setup.speed = INFINITY;
    return parameter_is_landmark(&speed, text) ||
           read_real(&speed, text, &invocation->setup.speed, error);
}

/* Reads NAME or NAME=REST, where NAME is one of `names`. `rest` is NULL if there is none. */
static bool read_assignment(const struct model *model, const struct words *names,
                            const char *demand, const char *text, int *parameter, const char **rest,
                            struct error *error)
{
    const char *equals = strchr(text, '=');
    *rest = equals ? equals + 1 : NULL;
    const struct text name = text_of("%.*s", (int)strcspn(text, "="), text);
    int index;
    if (!words_find(names, demand, name.chars, &index, error))
        return false;
    *parameter = settings_find(model, names->items[index]);
    return true;
}

/* A landmark is worked out from the model's parameters, which are read before other options. */
static bool read_in_context(const struct setup *setup, size_t parameter, const char *text,
                            union value *value, struct error *error)
{
    struct settings settings = grid_combination(&setup->grid, 0).settings;
    if (!settings_parse(&settings, parameter, text, error))
        return false;
    *value = settings.values[parameter];
    return true;
}

bool read_versus(struct invocation *invocation, const char *text, struct error *error)
{
    struct setup *setup = &invocation->setup;
    const struct model *model = setup->grid.model;
    const struct words names = words_of_parameters(model);
    const char *value;
    if (!read_assignment(model, &names, "--versus takes NAME=VALUE, where NAME is", text,
                         &setup->versus, &value, error))
        return false;
    if (!value)
        return refuse(error, "--versus takes NAME=VALUE, not '%.40s'", text);
    return read_in_context(setup, setup->versus, value, &setup->versus_value, error) ||
           refuse(error, "--versus: %s", error->message);
}

bool read_swing(struct invocation *invocation, const char *text, struct error *error)
{
    struct setup *setup = &invocation->setup;
    const struct model *model = setup->grid.model;
    const struct words names = words_of_swings(model);
    if (names.count == 0)
        return refuse(error, "--swing needs a real parameter, and %s has none", model->name);
    const char *ends;
    if (!read_assignment(model, &names, "--swing takes NAME or NAME=LOW:HIGH, where NAME is", text,
                         &setup->swing, &ends, error))
        return false;
    setup->swing_range = (struct interval){NAN, NAN};
    if (!ends)
        return true;
    const char *colon = strchr(ends, ':');
    if (!colon)
        return refuse(error, "--swing takes NAME or NAME=LOW:HIGH, not '%.40s'", text);
    union value a, b;
    if (!read_in_context(setup, setup->swing, text_of("%.*s", (int)(colon - ends), ends).chars, &a,
                         error) ||
        !read_in_context(setup, setup->swing, colon + 1, &b, error))
        return refuse(error, "--swing: %s", error->message);
    setup->swing_range = (struct interval){fmin(a.real, b.real), fmax(a.real, b.real)};
    return a.real != b.real || refuse(error, "--swing needs two different ends, not '%.40s'", ends);
}

bool read_fps(struct invocation *invocation, const char *text, struct error *error)
{
    static const struct parameter fps = {.name = "fps", .limits = {1, 240}};
    return read_real(&fps, text, &invocation->display.fps, error);
}

bool read_glyphs(struct invocation *invocation, const char *text, struct error *error)
{
    const struct words sets = words_of_glyphs(NULL);
    int index;
    if (!words_find(&sets, "--glyphs takes", text, &index, error))
        return false;
    invocation->display.glyphs = index;
    return true;
}

bool read_format(struct invocation *invocation, const char *text, struct error *error)
{
    const struct words formats = words_of_formats(NULL);
    int index;
    if (!words_find(&formats, "--format takes", text, &index, error))
        return false;
    invocation->format = index;
    return true;
}

bool read_series(struct invocation *invocation, const char *text, struct error *error)
{
    invocation->series = text;
    return *text || refuse(error, "--series needs the name of a file");
}

bool read_plot(struct invocation *invocation, const char *text, struct error *error)
{
    invocation->plot = text;
    return *text || refuse(error, "--plot needs the name of a folder");
}

bool read_shard(struct invocation *invocation, const char *text, struct error *error)
{
    const char *slash = strchr(text, '/');
    uint64_t share, shares;
    if (!slash || !count_between(slash + 1, 1, MAX_COMBINATIONS, &shares) ||
        !count_between(text_of("%.*s", (int)(slash - text), text).chars, 1, shares, &share))
        return refuse(error, "--shard takes K/N, with K from 1 to N and N at most %s, not '%.40s'",
                      text_count(MAX_COMBINATIONS).chars, text);
    invocation->shard = (struct shard){share - 1, shares};
    return true;
}

bool read_column(struct invocation *invocation, const char *text, struct error *error)
{
    invocation->columns = make_room(invocation->columns, invocation->column_count, sizeof text);
    invocation->columns[invocation->column_count++] = text;
    return *text || refuse(error, "--column needs a name or a number");
}

bool read_order(struct invocation *invocation, const char *text, struct error *error)
{
    const struct words orders = words_of_orders(NULL);
    return words_find(&orders, "--order takes", text, &invocation->order, error);
}
