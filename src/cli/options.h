/* The tables of commands and options, behind parsing, help and completions alike. A model's
 * parameters are options too, and have their table in the model. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/invocation.h"
#include "cli/words.h"

enum operand { OPERAND_MODEL, OPERAND_FILE, OPERAND_FOLDER, OPERAND_LESSON, OPERAND_SHELL };

struct command_entry {
    const char *name; /* empty for the live screen */
    const char *synopsis, *summary, *description, *example;
    enum operand operand;
    const char *needs; /* in words, if the operand cannot be left out */
};

extern const struct command_entry commands[COMMAND_COUNT];

/* COMMAND_LIVE if no other has this name. */
enum command command_named(const char *name);

/* "ergodic run" */
struct text command_title(enum command command);

enum option_scope {
    SCOPE_SCENE,   /* describes what is simulated or shown, so a lesson may use it */
    SCOPE_SESSION, /* belongs to the whole command */
    SCOPE_WRITES
};

struct option_entry {
    const char *name;
    const char *value; /* what to call it: FILE and DIR are completed as such; NULL for a flag */
    const char *help;
    unsigned commands; /* a bit for each that takes it */
    enum option_scope scope;
    struct words (*words)(const struct model *model); /* optional: what its value begins with */
    bool (*read)(struct invocation *invocation, const char *text, struct error *error);
    size_t flag; /* without `read`, the offset of the bool that it sets in an invocation */
};

/* Ends with a NULL name. */
extern const struct option_entry options[];

/* NULL if the command has none. */
const struct option_entry *option_named(const char *name, enum command command);
bool option_suits(const struct option_entry *option, enum command command);

#endif
