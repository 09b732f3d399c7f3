/* What a command line asks for. */
#ifndef CLI_INVOCATION_H
#define CLI_INVOCATION_H

#include "cli/report.h"
#include "tui/live.h"

enum command {
    COMMAND_LIVE,
    COMMAND_RUN,
    COMMAND_ANALYSE,
    COMMAND_STUDY,
    COMMAND_LESSON,
    COMMAND_COMPLETIONS,
    COMMAND_COUNT
};

/* Its texts are borrowed from the arguments, and are NULL if they were not given. */
struct invocation {
    enum command command;
    const char *operand; /* the model, file, folder, lesson or shell */
    bool help, version;  /* with either, only the command and the model are read */

    struct setup setup;
    struct display_options display;
    bool ascii, no_mouse; /* as typed; `display` has their effect */
    enum format format;
    const char *series, *plot;
    struct shard shard;

    const char **columns;
    size_t column_count;
    bool levels, live;

    bool quick;
    int order; /* of the study's sweeps */

    bool list;
};

/* A lesson may only describe a live scene. */
enum source { FROM_SHELL, FROM_LESSON };

/* Reads the arguments that follow the program's name, and checks every combination that they ask
 * for. Free the invocation even after a refusal. */
bool invocation_parse(struct invocation *invocation, enum source source, char *const *arguments,
                      size_t count, struct error *error);
void invocation_free(struct invocation *invocation);

#endif
