/* What fills the screen below the tabs: a simulation, a scan, a piped series or the lessons. */
#ifndef TUI_SCENE_H
#define TUI_SCENE_H

#include "tui/action.h"
#include "tui/dashboard.h"
#include "tui/live.h"
#include "tui/pace.h"
#include "tui/terminal.h"

struct scene {
    const struct scene_type *type;
    void *self;
    struct scene *beneath; /* what Esc goes back to, or NULL; it is owned */

    struct controls controls;
    struct pace pace;
    size_t item, item_count; /* the chosen observable or lesson */
    enum view view;
    const struct lesson *lesson; /* whose step this is, or NULL */
    size_t page;
};

struct progress {
    bool changed; /* there is something new to draw */
    bool busy;    /* it wants to run again at once */
    bool waiting; /* it need not run again until something happens */
    int watched;  /* a descriptor to wake it, or NO_DESCRIPTOR */
};

/* Functions that return false or NULL have filled in the error. Any but the first three may be
 * NULL. */
struct scene_type {
    void (*destroy)(void *self);
    void (*draw)(struct scene *scene, struct stage *stage, struct canvas canvas);
    const struct hint *hints;

    /* `seconds` have passed. A failure is left in `error`, and pauses the scene. */
    struct progress (*run)(struct scene *scene, double seconds, double deadline,
                           struct error *error);
    /* "sweep 12,480" */
    struct text (*status)(const struct scene *scene);
    /* Takes new settings, in which `parameter` has changed. */
    bool (*change)(struct scene *scene, const struct settings *settings, size_t parameter,
                   struct error *error);
    /* Starts a second chain with this value of the chosen control, or ends it if that is NULL. */
    bool (*compare)(struct scene *scene, const union value *value, struct error *error);
    /* Any action that the screen does not handle itself. */
    bool (*act)(struct scene *scene, enum action action, struct error *error);
    /* The mouse, on one of its pictures. */
    void (*point)(struct scene *scene, struct event event, size_t picture);
    /* The scene that Enter opens on top of it. */
    struct scene *(*open)(const struct scene *scene, struct size room, struct error *error);
    /* What would open it again. The caller frees. */
    struct setup (*setup)(const struct scene *scene);
};

struct scene *scene_create(const struct scene_type *type, void *self);

/* A simulation or, if the setup has lists, a scan. `room` is the size of the scene's canvas. */
struct scene *scene_open(const struct setup *setup, struct size room, struct error *error);
struct scene *scene_open_page(const struct lesson *lesson, size_t page, struct size room,
                              struct error *error);

/* Destroys those beneath it too. */
void scene_destroy(struct scene *scene);

/* A dashboard with the scene's controls and its lesson's text. */
struct dashboard scene_dashboard(const struct scene *scene);

#endif
