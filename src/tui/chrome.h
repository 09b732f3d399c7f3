/* Drawing the screen: the tabs, the scene, the bottom line and the help. */
#ifndef TUI_CHROME_H
#define TUI_CHROME_H

#include "tui/screen.h"

/* With `pictures_only`, the plots and numbers of the last frame may be left standing. */
void chrome_draw(struct screen *screen, bool pictures_only);

#endif
