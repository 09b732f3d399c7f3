#include "cli/options.h"

#include "cli/values.h"

#include <string.h>

const struct command_entry commands[COMMAND_COUNT] = {
    [COMMAND_LIVE] = {.name = "",
                      .synopsis = "[MODEL] [OPTION...]",
                      .summary = "the live screen; MODEL defaults to ising",
                      .description = "Watch Markov chain Monte Carlo at work, and change it as it "
                                     "runs. On the screen, ? lists the keys and q quits.",
                      .example = "ergodic ising --temp 1.5:3.5:0.1 --size 8,16,32",
                      .operand = OPERAND_MODEL},
    [COMMAND_RUN] = {.name = "run",
                     .synopsis = "MODEL [OPTION...]",
                     .summary = "the same without a screen: a table or CSV",
                     .description = "Run a model, and print each observable with its error: as a "
                                    "table on a terminal, and as CSV anywhere else.",
                     .example = "ergodic run walk --delta 0.1:100:x10 --observable x",
                     .operand = OPERAND_MODEL,
                     .needs = "a model"},
    [COMMAND_ANALYSE] = {.name = "analyse",
                         .synopsis = "[FILE] [OPTION...]",
                         .summary = "binning analysis of your own series",
                         .description = "Give the mean, error and autocorrelation time of every "
                                        "numeric column of FILE, or of standard input.",
                         .example = "./my-simulation | ergodic analyse --live",
                         .operand = OPERAND_FILE},
    [COMMAND_STUDY] = {.name = "study",
                       .synopsis = "DIR [OPTION...]",
                       .summary = "the nine figures of the study",
                       .description = "Write the nine figures of Campion's study of MCMC methods "
                                      "into DIR, and test its claims.",
                       .example = "ergodic study figures --quick",
                       .operand = OPERAND_FOLDER,
                       .needs = "a folder for the figures"},
    [COMMAND_LESSON] = {.name = "lesson",
                        .synopsis = "[NAME | FILE]",
                        .summary = "a guided demonstration; --list names them",
                        .description = "Open a lesson: one that comes with the program, or a text "
                                       "file of your own. With neither, choose from a list.",
                        .example = "ergodic lesson thermalisation",
                        .operand = OPERAND_LESSON},
    [COMMAND_COMPLETIONS] = {.name = "completions",
                             .synopsis = "bash | zsh",
                             .summary = "Tab completion for a shell",
                             .description = "Print the script that completes ergodic's commands, "
                                            "models, options and choices.",
                             .example = "source <(ergodic completions bash)",
                             .operand = OPERAND_SHELL,
                             .needs = "a shell: bash or zsh"},
};

enum {
    LIVE = 1 << COMMAND_LIVE,
    RUN = 1 << COMMAND_RUN,
    ANALYSE = 1 << COMMAND_ANALYSE,
    STUDY = 1 << COMMAND_STUDY,
    LESSON = 1 << COMMAND_LESSON,
    SCREENS = LIVE | ANALYSE | LESSON,
    ALL = (1 << COMMAND_COUNT) - 1
};

#define SETS(field) .flag = offsetof(struct invocation, field)

const struct option_entry options[] = {
    {"seed", "N", "repeat a run exactly; otherwise one is drawn afresh", LIVE | RUN | STUDY,
     SCOPE_SCENE, .read = read_seed},
    {"steps", "N", "steps to make, the discarded ones included (about a second's worth)", RUN,
     SCOPE_SCENE, .read = read_steps},
    {"steps", "N", "pause after this many steps", LIVE, SCOPE_SCENE, .read = read_steps},
    {"discard", "N", "steps to leave out at the start, or auto (the default)", LIVE | RUN | ANALYSE,
     SCOPE_SCENE, .read = read_discard},
    {"threads", "N", "threads for a scan (one for each core)", LIVE | RUN | STUDY, SCOPE_SCENE,
     .read = read_threads},
    {"observable", "NAME", "the observable to show first", LIVE, SCOPE_SCENE,
     .read = read_observable, .words = words_of_observables},
    {"observable", "NAMES", "print and plot only these, with commas between", RUN, SCOPE_SCENE,
     .read = read_observable, .words = words_of_observables},
    {"view", "PLOT", "binning, autocorrelation or histogram; for a scan, tau", LIVE, SCOPE_SCENE,
     .read = read_view, .words = words_of_views},
    {"view", "tau", "make --plot draw a scan's tau in place of its values", RUN, SCOPE_SCENE,
     .read = read_view, .words = words_of_views},
    {"speed", "N", "steps a second, or max", LIVE, SCOPE_SCENE, .read = read_speed},
    {"versus", "NAME=VALUE", "run a second chain that differs in one parameter", LIVE, SCOPE_SCENE,
     .read = read_versus, .words = words_of_parameters},
    {"swing", "NAME[=LOW:HIGH]", "move a parameter back and forth", LIVE, SCOPE_SCENE,
     .read = read_swing, .words = words_of_swings},

    {"column", "NAMES", "only these columns, by name or by number from 1", ANALYSE, SCOPE_SESSION,
     .read = read_column},
    {"levels", NULL, "print the whole binning table", ANALYSE, SCOPE_SESSION, SETS(levels)},
    {"live", NULL, "show the series on the screen as it arrives", ANALYSE, SCOPE_SESSION,
     SETS(live)},
    {"quick", NULL, "shorter runs, for a first look", STUDY, SCOPE_SESSION, SETS(quick)},
    {"order", "ORDER", "of Ising sweeps: checkerboard (the default), typewriter or random", STUDY,
     SCOPE_SESSION, .read = read_order, .words = words_of_orders},
    {"list", NULL, "name the lessons, one a line", LESSON, SCOPE_SESSION, SETS(list)},

    {"format", "FORMAT", "table or csv (a table on a terminal)", RUN | ANALYSE, SCOPE_SESSION,
     .read = read_format, .words = words_of_formats},
    {"series", "FILE", "write every step's measurements to a new CSV file", LIVE | RUN,
     SCOPE_WRITES, .read = read_series},
    {"plot", "DIR", "save plots there, as CSV, gnuplot scripts and PNG", RUN, SCOPE_WRITES,
     .read = read_plot},
    {"shard", "K/N", "run only share K of N, counting from 1", RUN, SCOPE_SESSION,
     .read = read_shard},

    {"fps", "N", "frames a second (30)", SCREENS, SCOPE_SESSION, .read = read_fps},
    {"glyphs", "SET", "draw with braille, blocks or ascii (the best that works)", SCREENS,
     SCOPE_SESSION, .read = read_glyphs, .words = words_of_glyphs},
    {"ascii", NULL, "the same as --glyphs ascii", SCREENS, SCOPE_SESSION, SETS(ascii)},
    {"no-mouse", NULL, "leave the mouse to the terminal, for selecting text", SCREENS,
     SCOPE_SESSION, SETS(no_mouse)},

    {"help", NULL, "show this help", ALL, SCOPE_SESSION, SETS(help)},
    {"version", NULL, "show the version", ALL, SCOPE_SESSION, SETS(version)},
    {.name = NULL},
};

enum command command_named(const char *name)
{
    for (enum command command = COMMAND_RUN; command < COMMAND_COUNT; command++)
        if (strcmp(commands[command].name, name) == 0)
            return command;
    return COMMAND_LIVE;
}

struct text command_title(enum command command)
{
    return text_of("ergodic%s%s", command == COMMAND_LIVE ? "" : " ", commands[command].name);
}

bool option_suits(const struct option_entry *option, enum command command)
{
    return option->commands >> command & 1;
}

const struct option_entry *option_named(const char *name, enum command command)
{
    for (const struct option_entry *option = options; option->name; option++)
        if (strcmp(option->name, name) == 0 && option_suits(option, command))
            return option;
    return NULL;
}
