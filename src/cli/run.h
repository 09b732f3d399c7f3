/* `ergodic run`: a model without a screen. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/invocation.h"

/* If a signal asks it to end, it prints every finished row and then dies of that signal. */
bool run_command(const struct invocation *invocation, struct error *error);

#endif
