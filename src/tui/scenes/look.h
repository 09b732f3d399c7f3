/* How one model looks in a live simulation. Everything else on that screen is the same for all. */
#ifndef TUI_SCENES_LOOK_H
#define TUI_SCENES_LOOK_H

#include "tui/panels.h"
#include "tui/scene.h"

/* One member of a simulation, as its look sees it. */
struct sitter {
    const struct ensemble *ensemble;
    const struct member *member;
    const struct chain *chain;
    size_t index;
    struct text label; /* what sets it apart; empty if it is alone */
    void *memory;      /* the look's own, zeroed when the chain is created */
    bool by_moves;     /* the pace is slow enough to follow each move */
};

/* Any function but `picture_size` and `draw` may be NULL. */
struct look {
    const struct model *model;
    const char *race;  /* a choice whose values all run at once; or NULL */
    size_t traces;     /* of the first observables, where there is room */
    bool side_by_side; /* the pictures of two members; otherwise they are stacked */
    double rest;       /* seconds to linger after a step that was made move by move */
    size_t memory_size;

    /* The default, in steps a second. */
    double (*speed)(const struct settings *settings);
    /* Chooses the defaults that depend on the room. */
    void (*fit)(struct settings *settings, struct size room, size_t members);
    /* For all members together. */
    struct size (*picture_size)(const struct lineup *lineup, struct size room);
    void (*draw)(const struct sitter *sitter, struct stage *stage, struct canvas canvas);
    /* A plot that takes the first place; its context is an array of sitters. */
    panel_draw *plot;
    void (*add_notes)(const struct sitter *sitter, const char *observable, struct table *table);

    /* Lets time pass for a picture that moves at its own pace. */
    void (*animate)(const struct sitter *sitter, double seconds);
    /* Makes one move in place of the model. */
    bool (*move)(const struct sitter *sitter, struct error *error);
    void (*act)(const struct sitter *sitter, enum action action);
    /* Returns whether it changed the configuration. */
    bool (*point)(const struct sitter *sitter, struct event event);
    /* Frees what the memory points to. */
    void (*forget)(void *memory);
};

extern const struct look ising_look, walk_look, passage_look, cftp_look, perfect_look,
    integrate_look;

/* The track of one of a member's visible observables. */
struct track sitter_track(const struct sitter *sitter, size_t observable);

/* Its label and two spaces, or nothing, to begin a title. */
struct text sitter_title(const struct sitter *sitter);

#endif
