/* What the screen does about a key or the mouse. */
#ifndef TUI_RESPOND_H
#define TUI_RESPOND_H

#include "tui/screen.h"

/* A refusal becomes the screen's notice. */
void respond(struct screen *screen, struct event event);

#endif
