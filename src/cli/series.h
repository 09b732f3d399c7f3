/* --series: every step's measurements, as CSV. */
#ifndef CLI_SERIES_H
#define CLI_SERIES_H

#include "cli/invocation.h"

/* Calls `work` with a listener that writes the invocation's series, if it asks for one. "-" is
 * standard output. A pipe or a device may exist already, but a file must be new, and is removed if
 * it gets no rows. */
bool with_series(const struct invocation *invocation,
                 bool (*work)(const struct invocation *, struct listener, struct error *),
                 struct error *error);

#endif
