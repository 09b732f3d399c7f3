/* Scripts for Tab completion, made from the tables of commands, options and parameters. */
#ifndef CLI_COMPLETIONS_H
#define CLI_COMPLETIONS_H

#include "base/error.h"

bool completions_print(const char *shell, struct error *error);

#endif
