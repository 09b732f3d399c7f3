#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/invocation.h"

/* For the invocation's command, and its model if it names one. */
void help_print(const struct invocation *invocation);
void version_print(void);

#endif
