/* Exporting what is on the screen, without holding it up. */
#ifndef TUI_SAVING_H
#define TUI_SAVING_H

#include "tui/screen.h"

/* The command that opens the present scene, or NULL if there is none. The caller frees. */
char *saving_command(const struct screen *screen);

bool saving_start(struct screen *screen, struct error *error);
bool saving_under_way(const struct screen *screen);

/* Reports on the export if it has finished, or after waiting for that. Returns whether it had. */
bool saving_finish(struct screen *screen, bool wait);

#endif
