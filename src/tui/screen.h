/* The state of the whole screen: its tabs, and whatever is open over them. */
#ifndef TUI_SCREEN_H
#define TUI_SCREEN_H

#include "plot/export.h"
#include "tui/scene.h"

enum { TAB_COUNT = 6, LESSONS_TAB = TAB_COUNT - 1 };

enum prompt_kind { PROMPT_NONE, PROMPT_VALUE, PROMPT_VERSUS };

struct prompt {
    enum prompt_kind kind;
    char typed[32];
};

/* The figure, and the lattice if there is one. */
enum { MAX_SAVINGS = 2 };

struct screen {
    const struct live_request *request;
    struct terminal_traits traits;
    struct canvas canvas;
    struct stage stage;

    struct scene *tabs[TAB_COUNT]; /* each is opened when it is first shown */
    size_t tab;
    bool help;
    struct prompt prompt;
    char *notice; /* stands on the bottom line until the next key; or NULL */
    enum colour notice_colour;
    struct spot grabbed; /* by the mouse */
    struct saving *savings[MAX_SAVINGS];
    bool link_limited, quit;
};

bool screen_open(struct screen *screen, const struct live_request *request,
                 struct terminal_traits traits, struct error *error);
void screen_close(struct screen *screen);
void screen_resize(struct screen *screen, struct terminal_traits traits, enum glyph_set glyphs);

struct scene *screen_scene(const struct screen *screen);

/* The size of the canvas that a scene is given. */
struct size screen_room(const struct screen *screen);

/* NULL for a tab that there is not: a piped series has the screen to itself. */
const char *screen_tab_name(const struct screen *screen, size_t tab);
bool screen_show_tab(struct screen *screen, size_t tab, struct error *error);

/* Puts the scene, unless it is NULL, over the present one; and goes back to the one beneath. */
bool screen_push(struct screen *screen, struct scene *scene);
void screen_pop(struct screen *screen);
bool screen_turn_page(struct screen *screen, int direction, struct error *error);

/* NULL takes the notice away. */
void screen_notify(struct screen *screen, enum colour colour, const char *text);

#endif
