#include "cli/help.h"

#include "cli/options.h"
#include "cli/paragraph.h"
#include "model/models.h"

enum { NAME_WIDTH = 16, OPTION_WIDTH = 23 };

static void print_commands(void)
{
    puts("\nCommands:");
    for (enum command command = COMMAND_RUN; command < COMMAND_COUNT; command++)
        print_paragraph(text_of("  %s", commands[command].name).chars, NAME_WIDTH,
                        commands[command].summary);
}

static void print_models(enum command command)
{
    printf("\nModels ('%s MODEL --help' lists the parameters of one):\n",
           command_title(command).chars);
    for (const struct model *const *model = models; *model; model++)
        print_paragraph(text_of("  %s", (*model)->name).chars, NAME_WIDTH, (*model)->summary);
}

static void print_parameter(const struct parameter *parameter)
{
    static const char *const values[] = {[PARAMETER_REAL] = "X",
                                         [PARAMETER_INTEGER] = "N",
                                         [PARAMETER_CHOICE] = "NAME",
                                         [PARAMETER_SIZE] = "L|WxH"};
    const struct text initial = parameter->kind == PARAMETER_REAL
                                    ? text_of("%.7g", parameter->initial.real)
                                    : parameter_format(parameter, parameter->initial);
    print_paragraph(text_of("  --%s %s", parameter->name, values[parameter->kind]).chars,
                    OPTION_WIDTH, parameter->help);
    print_paragraph("", OPTION_WIDTH,
                    text_of("%s; default:~%s", parameter_allowed(parameter).chars,
                            parameter->initial_help ? parameter->initial_help : initial.chars)
                        .chars);
}

static void print_model(const struct model *model)
{
    putchar('\n');
    print_paragraph("", 0, text_of("Parameters of %s (%s):", model->name, model->summary).chars);
    for (size_t i = 0; i < model->parameter_count; i++)
        print_parameter(&model->parameters[i]);
    puts("\nObservables:");
    const struct words observables = words_of_observables(model);
    print_paragraph("", 2, words_joined(&observables, ", ").chars);
}

static void print_options(enum command command)
{
    puts("\nOptions:");
    for (const struct option_entry *option = options; option->name; option++) {
        if (!option_suits(option, command))
            continue;
        struct text lead = text_of("  --%s", option->name);
        if (option->value)
            text_append(&lead, " %s", option->value);
        print_paragraph(lead.chars, OPTION_WIDTH, option->help);
    }
}

void help_print(const struct invocation *invocation)
{
    const enum command command = invocation->command;
    const struct command_entry *entry = &commands[command];
    const bool takes_model = entry->operand == OPERAND_MODEL;
    const bool overview = command == COMMAND_LIVE && !invocation->operand;

    printf("Usage: %s %s\n", command_title(command).chars, entry->synopsis);
    if (overview)
        puts("       ergodic COMMAND [ARGUMENT...]");
    putchar('\n');
    print_paragraph("", 0, entry->description);
    if (overview)
        print_commands();
    if (takes_model && invocation->operand)
        print_model(invocation->setup.grid.model);
    else if (takes_model)
        print_models(command);
    print_options(command);
    if (takes_model) {
        putchar('\n');
        print_paragraph("", 0,
                        "Any parameter, and the seed, takes a list a,b,c or a range from:to[:step] "
                        "or from:to:xfactor. Every combination is run.");
    }
    printf("\nExample:\n  %s\n\nThe manual is 'man ergodic'.\n", entry->example);
}

void version_print(void)
{
    puts("ergodic " PACKAGE_VERSION "\n"
         "Free software under the GNU GPL, version 3 or later, with no warranty.");
}
