/* What the keys do. One table lies behind the keys, the hints and the help. */
#ifndef TUI_ACTION_H
#define TUI_ACTION_H

#include <stdbool.h>

enum action {
    ACTION_NONE,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LESS,
    ACTION_MORE,
    ACTION_MUCH_LESS,
    ACTION_MUCH_MORE,
    ACTION_ENTER,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_RESTART,
    ACTION_ZERO,
    ACTION_OBSERVABLE,
    ACTION_VIEW,
    ACTION_FULL,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_PAN_UP,
    ACTION_PAN_LEFT,
    ACTION_PAN_DOWN,
    ACTION_PAN_RIGHT,
    ACTION_SCAN,
    ACTION_VERSUS,
    ACTION_SWING,
    ACTION_EXPORT,
    ACTION_COMMAND,
    ACTION_NEXT_PAGE,
    ACTION_PREVIOUS_PAGE,
    ACTION_NEXT_TAB,
    ACTION_PREVIOUS_TAB,
    ACTION_GLYPHS,
    ACTION_HELP,
    ACTION_CLOSE,
    ACTION_QUIT,
    ACTION_COUNT
};

struct binding {
    int keys[3];
    const char *shown, *help; /* NULL if the binding before it speaks for both */
};

extern const struct binding bindings[ACTION_COUNT];

enum action action_of_key(int key);

/* A reminder on the bottom line, which can be clicked. A list of them ends with ACTION_NONE. */
struct hint {
    enum action action;
    const char *keys, *word;
};

#endif
