/* Stand-ins for the characters that a glyph set lacks. */
#ifndef PLOT_GLYPHS_H
#define PLOT_GLYPHS_H

#include "plot/canvas.h"

/* What to write in place of `character`, or NULL if the set has it. */
const wchar_t *glyph_substitute(enum glyph_set set, wchar_t character);

#endif
