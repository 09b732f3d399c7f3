/* The list of lessons. */
#ifndef TUI_SCENES_LESSONS_H
#define TUI_SCENES_LESSONS_H

#include "tui/scene.h"

/* The lessons, of which there is at least one, are borrowed. */
struct scene *lessons_scene(const struct lesson *lessons, size_t count);

#endif
