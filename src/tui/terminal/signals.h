/* Leaves the terminal however the program ends or is suspended, and enters it again afterwards. */
#ifndef TUI_TERMINAL_SIGNALS_H
#define TUI_TERMINAL_SIGNALS_H

#include "base/error.h"

/* Call this before starting curses, which then sets no handlers of its own. */
bool signals_catch(struct error *error);
void signals_release(void);

/* Readable when the program has been resumed or its window resized. */
int signals_descriptor(void);

/* Empties that descriptor, and says whether the program was resumed. */
bool signals_take_resumed(void);

#endif
