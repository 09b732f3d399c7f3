/* A live simulation: one chain, two side by side, or a race. */
#ifndef TUI_SCENES_SIMULATION_H
#define TUI_SCENES_SIMULATION_H

#include "tui/scenes/look.h"
#include "tui/scenes/swing.h"

/* Up to so many moves a second, each can be followed by eye. */
enum { SINGLE_MOVES = 100 };

struct simulation {
    const struct look *look;
    struct ensemble *ensemble;
    void *memories[MAX_MEMBERS];
    uint64_t seed, discard;
    int threads;   /* for the scans that it opens */
    uint64_t last; /* the step at which to pause, or 0 */
    uint64_t goal; /* the steps that are due */
    double moves_due[MAX_MEMBERS];
    bool stepping; /* paused, and doing what was asked for by hand */
    bool racing;
    struct swing *swing; /* or NULL */
};

struct scene *simulation_scene(const struct setup *setup, struct size room, struct error *error);
void simulation_listen(struct scene *scene, struct listener listener);
bool simulation_comparing(const struct scene *scene);

/* The parts of the scene, which simulation.c puts together. */

struct sitter simulation_sitter(const struct scene *scene, size_t member);
bool simulation_change(struct scene *scene, const struct settings *settings, struct error *error);
void simulation_step(struct scene *scene);
struct progress simulation_run(struct scene *scene, double seconds, double deadline,
                               struct error *error);
void simulation_draw(struct scene *scene, struct stage *stage, struct canvas canvas);

#endif
