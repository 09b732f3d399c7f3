#include "cli/check.h"

#include "cli/words.h"

#include <math.h>
#include <string.h>

enum { MAX_LIVE_COMBINATIONS = 1000 };

static const double YEAR_NANOSECONDS = 3.16e16, MOST_YEARS = 10;

bool check_size(const struct grid *grid, struct error *error)
{
    const size_t count = grid_count(grid);
    if (count > MAX_COMBINATIONS)
        return refuse(error, "these lists make more than %s combinations",
                      text_count(MAX_COMBINATIONS).chars);
    if (grid->use == USE_LIVE && count > MAX_LIVE_COMBINATIONS)
        return refuse(error,
                      "these lists make more than the %s combinations that the screen can "
                      "show; use 'ergodic run'",
                      text_count(MAX_LIVE_COMBINATIONS).chars);
    return true;
}

/* Finds the reason by trying the other parameters' choices. */
static bool refuse_idle(const struct setup *setup, size_t idle, struct error *error)
{
    const struct parameter *parameters = setup->grid.model->parameters;
    const struct settings given = grid_combination(&setup->grid, 0).settings;
    for (size_t i = 0; i < given.model->parameter_count; i++) {
        const struct words choices = words_of_choices(&parameters[i]);
        struct words remedies = {.count = 0};
        for (size_t choice = 0; choice < choices.count; choice++) {
            struct settings settings = given;
            settings_set(&settings, i, (union value){.integer = (int)choice});
            if (settings_applies(&settings, idle))
                words_add(&remedies, choices.items[choice]);
        }
        if (remedies.count > 0)
            return refuse(error, "--%s has no effect with --%s %s; it is for %s",
                          parameters[idle].name, parameters[i].name,
                          settings_format(&given, i).chars, words_joined(&remedies, " and ").chars);
    }
    return refuse(error, "--%s has no effect with these settings", parameters[idle].name);
}

static bool check_parameters_apply(const struct setup *setup, struct error *error)
{
    for (size_t i = 0; i < setup->grid.model->parameter_count; i++) {
        const bool used =
            setup->grid.lists[i].count > 0 || setup->versus == (int)i || setup->swing == (int)i;
        if (used && !setup_applies(setup, i))
            return refuse_idle(setup, i, error);
    }
    return true;
}

static bool check_combination(const struct setup *setup, const struct settings *settings,
                              struct error *error)
{
    if (!settings_check(settings, error))
        return false;
    if (settings->use == USE_LIVE && !setup->steps)
        return true;
    const uint64_t steps = setup_steps(setup, settings);
    const double years =
        (double)steps * settings->model->step_nanoseconds(settings) / YEAR_NANOSECONDS;
    if (settings->use == USE_RUN && years > MOST_YEARS)
        return refuse(error, "--steps %s would take about %s years; the most is %g",
                      text_brief_count((double)steps).chars, text_brief_count(years).chars,
                      MOST_YEARS);
    return setup->discard == DISCARD_AUTO || setup->discard < steps ||
           refuse(error,
                  "--discard %s leaves nothing of %s steps; --steps includes those discarded",
                  text_count(setup->discard).chars, text_count(steps).chars);
}

static bool check_combinations(const struct setup *setup, struct error *error)
{
    const struct grid *grid = &setup->grid;
    for (size_t i = 0, count = grid_count(grid); i < count; i += grid->seed_count) {
        const struct settings settings = grid_combination(grid, i).settings;
        if (!check_combination(setup, &settings, error))
            return grid_blame(grid, i, error);
    }
    return true;
}

static bool check_observable(const struct grid *grid, const char *name, struct error *error)
{
    struct words names = {.count = 0};
    for (size_t i = 0, count = grid_count(grid); i < count; i += grid->seed_count) {
        const struct settings settings = grid_combination(grid, i).settings;
        struct observable list[MAX_OBSERVABLES];
        const size_t length = grid->model->observables(&settings, list);
        if (observable_find(list, length, name) != NO_OBSERVABLE)
            return true;
        words_add_observables(&names, &settings);
    }
    return words_find(&names, "here --observable takes", name, &(int){0}, error);
}

static bool check_observables(const struct setup *setup, struct error *error)
{
    if (setup->grid.use == USE_LIVE && strchr(setup->observable, ','))
        return refuse(error, "the screen takes one --observable, and o then shows the next");
    for (const char *rest = setup->observable;; rest++) {
        const int length = (int)strcspn(rest, ",");
        if (!check_observable(&setup->grid, text_of("%.*s", length, rest).chars, error))
            return false;
        rest += length;
        if (!*rest)
            return true;
    }
}

static bool check_variation(const struct setup *setup, const char *option, int parameter,
                            union value value, struct error *error)
{
    struct settings settings = grid_combination(&setup->grid, 0).settings;
    settings_set(&settings, parameter, value);
    return settings_check(&settings, error) || refuse(error, "%s: %s", option, error->message);
}

static bool check_live(const struct invocation *invocation, struct error *error)
{
    const struct setup *setup = &invocation->setup;
    const bool versus = setup->versus != NO_PARAMETER, swing = setup->swing != NO_PARAMETER;
    const bool scan = grid_count(&setup->grid) > 1;
    if (scan && (versus || swing))
        return refuse(error, "%s needs one value of each parameter, not a list",
                      versus ? "--versus" : "--swing");
    if (!scan && setup->view == VIEW_TAU)
        return refuse(error, "--view tau is for a scan: give a parameter a list or a range");
    if (invocation->series && strcmp(invocation->series, "-") == 0)
        return refuse(error, "--series - needs 'ergodic run': the screen uses standard output");
    if (versus && !check_variation(setup, "--versus", setup->versus, setup->versus_value, error))
        return false;
    const struct interval ends = setup->swing_range;
    return isnan(ends.low) ||
           (check_variation(setup, "--swing", setup->swing, (union value){ends.low}, error) &&
            check_variation(setup, "--swing", setup->swing, (union value){ends.high}, error));
}

static bool check_run(const struct invocation *invocation, struct error *error)
{
    const struct setup *setup = &invocation->setup;
    const bool scan = grid_count(&setup->grid) > 1;
    if (setup->view != VIEW_DEFAULT && setup->view != (scan ? VIEW_TAU : VIEW_BINNING))
        return refuse(error,
                      "'ergodic run' cannot plot --view %s here: it takes tau for a scan, "
                      "and binning for one combination",
                      view_names[setup->view]);
    return true;
}

static bool check_simulation(const struct invocation *invocation, struct error *error)
{
    const struct setup *setup = &invocation->setup;
    if (!check_size(&setup->grid, error))
        return false;
    if (invocation->series && grid_count(&setup->grid) > 1)
        return refuse(error, "--series is for one combination, and these lists make %s",
                      text_count(grid_count(&setup->grid)).chars);
    return check_parameters_apply(setup, error) && check_combinations(setup, error) &&
           (invocation->command == COMMAND_RUN ? check_run : check_live)(invocation, error) &&
           (!*setup->observable || check_observables(setup, error));
}

bool check_invocation(const struct invocation *invocation, struct error *error)
{
    switch (invocation->command) {
    case COMMAND_LIVE:
    case COMMAND_RUN:
        return check_simulation(invocation, error);
    case COMMAND_ANALYSE:
        return !(invocation->live && (invocation->levels || invocation->format != FORMAT_AUTO)) ||
               refuse(error, "--live prints nothing, so it cannot go with %s",
                      invocation->levels ? "--levels" : "--format");
    case COMMAND_STUDY:
        return invocation->setup.grid.seed_count == 1 ||
               refuse(error, "the study takes one --seed, not a list");
    case COMMAND_LESSON:
        return !(invocation->list && invocation->operand) ||
               refuse(error, "--list names all the lessons, and takes no '%.40s'",
                      invocation->operand);
    default:
        return true;
    }
}
