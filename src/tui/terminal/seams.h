/* In many fonts █ and ▀ stop short of the top of the cell, which rules hairlines across a lattice.
 * A space or ▄ in reverse video does not. Curses spends some 30 bytes on each end of reverse video,
 * where 5 will do, so it is given stand-ins for these two, which are replaced in what it writes. */
#ifndef TUI_TERMINAL_SEAMS_H
#define TUI_TERMINAL_SEAMS_H

#include <stddef.h>

enum { SEAMS_MOST_GROWTH = 4 }; /* times as many bytes */

wchar_t seams_stand_in(wchar_t glyph);

/* Copies `count` bytes of curses' UTF-8 output, which a null must follow. Returns the copy's
 * end. */
char *seams_replace(char *copy, const char *bytes, size_t count);

#endif
