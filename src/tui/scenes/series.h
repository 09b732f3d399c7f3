/* The user's own columns, analysed as they arrive. */
#ifndef TUI_SCENES_SERIES_H
#define TUI_SCENES_SERIES_H

#include "tui/scene.h"

/* The reader is borrowed. */
struct scene *series_scene(struct reader *reader, uint64_t discard);

/* False, with the reason, if the input turned out to be faulty. */
bool series_intact(const struct scene *scene, struct error *error);

#endif
