#include "tui/action.h"

#include "base/memory.h"
#include "tui/terminal.h"

const struct binding bindings[ACTION_COUNT] = {
    [ACTION_UP] = {{PRESS_UP, 'k', PRESS_SHIFT_UP}, "↑ ↓", "choose a control (or k j)"},
    [ACTION_DOWN] = {.keys = {PRESS_DOWN, 'j', PRESS_SHIFT_DOWN}},
    [ACTION_LESS] = {{PRESS_LEFT, 'h'}, "← →", "change it (or h l)"},
    [ACTION_MORE] = {.keys = {PRESS_RIGHT, 'l'}},
    [ACTION_MUCH_LESS] = {{PRESS_SHIFT_LEFT, 'H'}, "Shift", "change it in large steps"},
    [ACTION_MUCH_MORE] = {.keys = {PRESS_SHIFT_RIGHT, 'L'}},
    [ACTION_ENTER] = {{PRESS_ENTER}, "Enter", "type a value; open a point"},
    [ACTION_PAUSE] = {{' '}, "Space", "pause, or go on"},
    [ACTION_STEP] = {{'.'}, ".", "one step"},
    [ACTION_FASTER] = {{'+', '='}, "+ -", "faster, slower"},
    [ACTION_SLOWER] = {.keys = {'-', '_'}},
    [ACTION_RESTART] = {{'r'}, "r", "restart, with the next seed"},
    [ACTION_ZERO] = {{'z'}, "z", "zero the averages"},
    [ACTION_OBSERVABLE] = {{'o'}, "o", "next observable"},
    [ACTION_VIEW] = {{'w'}, "w", "next kind of plot"},
    [ACTION_FULL] = {{'f'}, "f", "one panel full screen"},
    [ACTION_ZOOM_IN] = {{']'}, "] [", "zoom the lattice in, out"},
    [ACTION_ZOOM_OUT] = {.keys = {'['}},
    [ACTION_PAN_UP] = {{'W'}, "W A S D", "pan it"},
    [ACTION_PAN_LEFT] = {.keys = {'A'}},
    [ACTION_PAN_DOWN] = {.keys = {'S'}},
    [ACTION_PAN_RIGHT] = {.keys = {'D'}},
    [ACTION_SCAN] = {{'s'}, "s", "scan the chosen control"},
    [ACTION_VERSUS] = {{'v'}, "v", "compare two values of it"},
    [ACTION_SWING] = {{'a'}, "a", "move it back and forth"},
    [ACTION_EXPORT] = {{'e'}, "e", "export the plots"},
    [ACTION_COMMAND] = {{'c'}, "c", "the command for this screen"},
    [ACTION_NEXT_PAGE] = {{'n', PRESS_PAGE_DOWN}, "n p", "lesson: next, previous step"},
    [ACTION_PREVIOUS_PAGE] = {.keys = {'p', PRESS_PAGE_UP}},
    [ACTION_NEXT_TAB] = {{PRESS_TAB}, "1-6 Tab", "scenes"},
    [ACTION_PREVIOUS_TAB] = {.keys = {PRESS_SHIFT_TAB}},
    [ACTION_GLYPHS] = {{'g'}, "g", "braille, blocks or ASCII"},
    [ACTION_HELP] = {{'?', PRESS_F1}, "? F1", "this help"},
    [ACTION_CLOSE] = {{PRESS_ESCAPE}, "Esc", "close, or go back"},
    [ACTION_QUIT] = {{'q', PRESS_F10}, "q F10", "quit"},
};

enum action action_of_key(int key)
{
    for (enum action action = ACTION_UP; key && action < ACTION_COUNT; action++)
        for (size_t i = 0; i < COUNT_OF(bindings[action].keys); i++)
            if (bindings[action].keys[i] == key)
                return action;
    return ACTION_NONE;
}
