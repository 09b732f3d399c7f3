/* Leaves the terminal however the program ends or is suspended, and enters it again afterwards. */
#ifndef TUI_TERMINAL_SIGNALS_H
#define TUI_TERMINAL_SIGNALS_H

#include "base/error.h"

struct signal_news {
    bool resized, resumed;
};

/* Call this before starting curses, which then sets no handlers of its own. */
bool signals_catch(struct error *error);
void signals_release(void);

/* Readable when there is news. */
int signals_descriptor(void);
struct signal_news signals_take_news(void);

#endif
