/* Options that are each well formed, but make no sense together. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "cli/invocation.h"

/* Refuses too many combinations. */
bool check_size(const struct grid *grid, struct error *error);

/* Looks at every combination, so that nothing is refused after hours of work. */
bool check_invocation(const struct invocation *invocation, struct error *error);

#endif
