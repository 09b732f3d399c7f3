#include "cli/invocation.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "cli/check.h"
#include "cli/options.h"
#include "engine/list.h"
#include "model/models.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FPS = 30 };

/* A second's worth of a walker's steps would fill gigabytes. */
enum { MOST_DEFAULT_SERIES_STEPS = 1000000 };

/* An option as it was typed. What it means depends on the command and the model, which may come
 * after it, so getopt, which needs its table first, cannot read these lines. */
struct typed_option {
    char name[48];
    const char *value; /* NULL if there is none */
    bool one_dash;
};

struct command_line {
    const char *operands[3]; /* one more than any command has */
    size_t operand_count;
    struct typed_option *options;
    size_t option_count;
};

static bool is_flag(const char *name)
{
    for (const struct option_entry *option = options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return !option->value;
    return false;
}

static struct typed_option split_option(const char *word)
{
    if (strcmp(word, "-h") == 0)
        word = "--help";
    struct typed_option option = {.one_dash = word[1] != '-'};
    const char *name = word + (option.one_dash ? 1 : 2), *equals = strchr(name, '=');
    snprintf(option.name, sizeof option.name, "%.*s", (int)strcspn(name, "="), name);
    option.value = equals ? equals + 1 : NULL;
    return option;
}

static struct command_line split(char *const *words, size_t count)
{
    struct command_line line = {.options = allocate(count, sizeof *line.options)};
    bool options_ended = false;
    for (size_t i = 0; i < count; i++) {
        if (options_ended || words[i][0] != '-' || words[i][1] == '\0') {
            if (line.operand_count < COUNT_OF(line.operands))
                line.operands[line.operand_count++] = words[i];
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
        } else {
            struct typed_option option = split_option(words[i]);
            if (!option.value && !is_flag(option.name) && i + 1 < count &&
                strncmp(words[i + 1], "--", 2) != 0)
                option.value = words[++i];
            line.options[line.option_count++] = option;
        }
    }
    return line;
}

static bool has_flag(const struct command_line *line, const char *name)
{
    for (size_t i = 0; i < line->option_count; i++)
        if (strcmp(line->options[i].name, name) == 0)
            return true;
    return false;
}

static bool refuse_model(const struct invocation *invocation, struct error *error)
{
    const bool may_be_command = invocation->command == COMMAND_LIVE;
    struct words known = words_of_models();
    for (enum command command = COMMAND_RUN; may_be_command && command < COMMAND_COUNT; command++)
        words_add(&known, commands[command].name);
    struct suggestion suggestion = {.typed = invocation->operand};
    for (size_t i = 0; i < known.count; i++)
        suggest(&suggestion, known.items[i]);
    return refuse(error, "'%.40s' is not a model%s (%s)%s", invocation->operand,
                  may_be_command ? " or a command" : "", words_joined(&known, ", ").chars,
                  suggestion_text(&suggestion, "").chars);
}

/* Reads the command and its operand, and makes the setup. `extra` is any word beyond them. */
static bool read_operands(struct invocation *invocation, const struct command_line *line,
                          const char **extra, struct error *error)
{
    const char *const *operand = line->operands;
    if (*operand && strcmp(*operand, "help") == 0) {
        invocation->help = true;
        operand++;
    }
    invocation->command = *operand ? command_named(*operand) : COMMAND_LIVE;
    operand += invocation->command != COMMAND_LIVE;
    invocation->operand = *operand;
    *extra = invocation->help ? NULL : operand[1];

    const bool names_model = *operand && commands[invocation->command].operand == OPERAND_MODEL;
    const struct model *model = names_model ? model_named(*operand) : models[0];
    if (!model)
        return refuse_model(invocation, error);
    const struct settings settings =
        settings_default(model, invocation->command == COMMAND_LIVE ? USE_LIVE : USE_RUN);
    invocation->setup = setup_default(grid_single(&settings, fresh_seed()));
    return true;
}

/* NULL if the command runs none. */
static const struct model *model_of(const struct invocation *invocation)
{
    const bool has_model = commands[invocation->command].operand == OPERAND_MODEL;
    return has_model ? invocation->setup.grid.model : NULL;
}

/* The commands that do take an option. */
static struct words homes_of(const char *name, enum command asked)
{
    struct words homes = {.count = 0};
    const struct text start = command_title(asked == COMMAND_LIVE ? COMMAND_LIVE : COMMAND_RUN);
    for (const struct model *const *model = models; *model; model++)
        if (settings_find(*model, name) != NO_PARAMETER)
            words_add(&homes, text_of("'%s %s'", start.chars, (*model)->name).chars);
    for (enum command command = COMMAND_LIVE; command < COMMAND_COUNT; command++)
        if (option_named(name, command))
            words_add(&homes, command == COMMAND_LIVE
                                  ? "the live screen"
                                  : text_of("'%s'", command_title(command).chars).chars);
    return homes;
}

static bool refuse_option(const struct invocation *invocation, const struct typed_option *typed,
                          struct error *error)
{
    const struct model *model = model_of(invocation);
    struct text title = command_title(invocation->command);
    if (model)
        text_append(&title, " %s", model->name);
    const struct words homes = homes_of(typed->name, invocation->command);
    if (homes.count > 0 && !typed->one_dash)
        return refuse(error, "'%s' has no --%s, which is for %s", title.chars, typed->name,
                      words_joined(&homes, " and ").chars);

    struct suggestion suggestion = {.typed = typed->name};
    for (size_t i = 0; model && i < model->parameter_count; i++)
        suggest(&suggestion, model->parameters[i].name);
    for (const struct option_entry *option = options; option->name; option++)
        if (option_suits(option, invocation->command))
            suggest(&suggestion, option->name);
    const struct text advice = suggestion.best ? suggestion_text(&suggestion, "--")
                                               : text_of("; try '%s --help'", title.chars);
    return refuse(error, "unknown option '%s%s'%s", typed->one_dash ? "-" : "--", typed->name,
                  advice.chars);
}

static bool read_parameter(struct invocation *invocation, const struct typed_option *typed,
                           size_t parameter, struct error *error)
{
    struct grid *grid = &invocation->setup.grid;
    if (!typed->value)
        return refuse(error, "--%s needs a value: %s", typed->name,
                      parameter_allowed(&grid->model->parameters[parameter]).chars);
    return list_parse(grid, parameter, typed->value, error);
}

static bool read_option(struct invocation *invocation, enum source source,
                        const struct typed_option *typed, const struct option_entry *option,
                        struct error *error)
{
    if (source == FROM_LESSON && option->scope == SCOPE_SESSION)
        return refuse(error, "--%s cannot be set for one step: give it to 'ergodic lesson'",
                      option->name);
    if (option->value && !typed->value)
        return refuse(error, "--%s needs a value: --%s %s", option->name, option->name,
                      option->value);
    if (option->value)
        return option->read(invocation, typed->value, error);
    *(bool *)((char *)invocation + option->flag) = true;
    return !typed->value || refuse(error, "--%s takes no value", option->name);
}

static bool writes_files(const char *name)
{
    const struct option_entry *option = option_named(name, COMMAND_RUN);
    return option && option->scope == SCOPE_WRITES;
}

/* The model's parameters come first, since other options are read in their light. */
static bool read_options(struct invocation *invocation, enum source source,
                         const struct command_line *line, struct error *error)
{
    const struct model *model = model_of(invocation);
    for (size_t i = 0; i < line->option_count; i++) {
        const struct typed_option *typed = &line->options[i];
        const int parameter = model ? settings_find(model, typed->name) : NO_PARAMETER;
        if (source == FROM_LESSON && writes_files(typed->name))
            return refuse(error, "--%s writes files, which a lesson may not do", typed->name);
        if (typed->one_dash ||
            (parameter == NO_PARAMETER && !option_named(typed->name, invocation->command)))
            return refuse_option(invocation, typed, error);
        if (parameter != NO_PARAMETER && !read_parameter(invocation, typed, parameter, error))
            return false;
        if (!check_size(&invocation->setup.grid, error))
            return false;
    }
    for (size_t i = 0; i < line->option_count; i++) {
        const struct typed_option *typed = &line->options[i];
        const struct option_entry *option = option_named(typed->name, invocation->command);
        if (option && !read_option(invocation, source, typed, option, error))
            return false;
    }
    return true;
}

/* What one option implies for another. */
static void settle(struct invocation *invocation)
{
    if (invocation->ascii)
        invocation->display.glyphs = GLYPHS_ASCII;
    invocation->display.mouse = !invocation->no_mouse;
    struct setup *setup = &invocation->setup;
    if (invocation->command == COMMAND_RUN && invocation->series && !setup->steps) {
        const struct settings settings = grid_combination(&setup->grid, 0).settings;
        setup->steps = LESSER(settings_default_steps(&settings), MOST_DEFAULT_SERIES_STEPS);
    }
}

static bool read_line(struct invocation *invocation, enum source source,
                      const struct command_line *line, struct error *error)
{
    invocation->help = has_flag(line, "help");
    invocation->version = has_flag(line, "version");
    const char *extra;
    if (!read_operands(invocation, line, &extra, error))
        return false;
    const bool asks_for_text = invocation->help || invocation->version;
    if (source == FROM_LESSON && (invocation->command != COMMAND_LIVE || asks_for_text))
        return refuse(error, "a step can only open a live scene: ergodic [MODEL] [OPTION...]");
    if (asks_for_text)
        return true;

    const struct command_entry *command = &commands[invocation->command];
    const struct text title = command_title(invocation->command);
    if (!invocation->operand && command->needs)
        return refuse(error, "'%s' needs %s; try '%s --help'", title.chars, command->needs,
                      title.chars);
    if (!read_options(invocation, source, line, error))
        return false;
    if (extra)
        return refuse(error, "unexpected '%.40s'; usage: %s %s", extra, title.chars,
                      command->synopsis);
    settle(invocation);
    return check_invocation(invocation, error);
}

bool invocation_parse(struct invocation *invocation, enum source source, char *const *arguments,
                      size_t count, struct error *error)
{
    *invocation = (struct invocation){.display = {.fps = DEFAULT_FPS, .glyphs = GLYPHS_COUNT},
                                      .format = FORMAT_AUTO};
    const struct command_line line = split(arguments, count);
    const bool good = read_line(invocation, source, &line, error);
    free(line.options);
    return good;
}

void invocation_free(struct invocation *invocation)
{
    setup_free(&invocation->setup);
    free(invocation->columns);
}
