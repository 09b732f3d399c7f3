/* A live scan: an observable against one parameter, with error bars that shrink. */
#ifndef TUI_SCENES_SCAN_H
#define TUI_SCENES_SCAN_H

#include "tui/scene.h"

struct scene *scan_scene(const struct setup *setup, struct error *error);

/* Turns the setup of one simulation into that of a scan across a parameter's slider. */
void scan_across(struct setup *setup, const struct settings *settings, size_t parameter);

#endif
