/* The one way into the terminal and the one way out. Signal handlers take both, so the state is
 * global and everything after modes_prepare is safe in a handler. */
#ifndef TUI_TERMINAL_MODES_H
#define TUI_TERMINAL_MODES_H

#include <stdbool.h>

/* A frame between these is shown all at once. */
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"

/* Whether the terminal that curses has loaded can be sent sequences that terminfo does not list. */
bool modes_ansi(void);

/* `keyboard` is the terminal's descriptor for reading. */
void modes_prepare(int keyboard, bool mouse);

/* In the background this stops the program instead, until it is continued. */
void modes_enter(void);

/* Does nothing unless the terminal has been entered. */
void modes_leave(void);

/* Says how many replies are on their way, which would land at the shell's prompt unless read before
 * leaving, and whether the terminal is known to give any. */
void modes_expect(int replies, bool answering);

#endif
