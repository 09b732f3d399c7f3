/* The terminal: keys and the mouse in, canvases out, at the pace that the link allows. */
#ifndef TUI_TERMINAL_H
#define TUI_TERMINAL_H

#include "plot/canvas.h"

/* Keys that are not characters; they lie above Unicode. */
enum special_key {
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_SHIFT_UP,
    PRESS_SHIFT_DOWN,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_ENTER,
    PRESS_ESCAPE,
    PRESS_BACKSPACE,
    PRESS_TAB,
    PRESS_SHIFT_TAB,
    PRESS_F1,
    PRESS_F10
};

enum event_kind {
    EVENT_NONE, /* the time ran out, or terminal_ready may have changed */
    EVENT_KEY,
    EVENT_CLICK,
    EVENT_DRAG,
    EVENT_RELEASE,
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_REDRAW,   /* resized, or back from Ctrl-Z */
    EVENT_READABLE, /* the watched descriptor */
    EVENT_CLOSED    /* the terminal has gone */
};

struct event {
    enum event_kind kind;
    int key;        /* a character or a special_key */
    int x, y;       /* the mouse's cell, which a drag may take off the screen */
    bool secondary; /* the right button */
};

struct terminal_traits {
    int width, height;
    enum glyph_set best_glyphs; /* for this TERM and locale */
    bool unicode;               /* without it only GLYPHS_ASCII can be shown */
    bool coloured;
};

enum { NO_DESCRIPTOR = -1 };

struct terminal;

/* Draws on standard output. Keys come from /dev/tty if standard input is not the terminal. From
 * here until terminal_close, every way out of the program restores the terminal. */
struct terminal *terminal_open(bool mouse, struct error *error);
void terminal_close(struct terminal *terminal);

struct terminal_traits terminal_traits(const struct terminal *terminal);

/* Waits for an event for up to `seconds`, which may be 0 or INFINITY, watching one more descriptor
 * unless that is NO_DESCRIPTOR. */
struct event terminal_wait(struct terminal *terminal, double seconds, int watched);

/* Whether a frame should be drawn now. An urgent one, which answers the user, waits for less. */
bool terminal_ready(const struct terminal *terminal, bool urgent);

/* Sends what has changed, as far as the link allows. Returns false if some of it is still unsent:
 * show a canvas again when the terminal is ready. An unchanged canvas writes nothing. */
bool terminal_show(struct terminal *terminal, struct canvas canvas, bool urgent);

/* Whether the link has lately held the picture back. */
bool terminal_link_limited(const struct terminal *terminal);

#endif
