/* Keeping a simulation to its pace. */
#include "tui/scenes/simulation.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

/* More moves than this are made in bulk, and at most so many between two looks at the clock. */
enum { FEW_MOVES = 8, MOST_MOVES = 8192 };

/* What one step, asked for by hand, is worth to a picture that moves at its own pace. */
static const double STEP_SECONDS = 0.1;

static void animate(struct scene *scene, double seconds)
{
    const struct simulation *simulation = scene->self;
    for (size_t i = 0; simulation->look->animate && i < simulation->ensemble->lineup.count; i++) {
        const struct sitter sitter = simulation_sitter(scene, i);
        simulation->look->animate(&sitter, seconds);
    }
}

void simulation_step(struct scene *scene)
{
    struct simulation *simulation = scene->self;
    const double move_rate = pace_move_rate(&scene->pace, &scene->controls.settings);
    const uint64_t steps = ensemble_steps(simulation->ensemble);
    const bool one_move = move_rate > 0 && move_rate <= SINGLE_MOVES;
    if (!scene->pace.paused || !simulation->stepping) {
        simulation->goal = steps;
        memset(simulation->moves_due, 0, sizeof simulation->moves_due);
    }
    scene->pace.paused = simulation->stepping = true;
    for (size_t i = 0; one_move && i < MAX_MEMBERS; i++)
        simulation->moves_due[i] = fmax(simulation->moves_due[i], 0) + 1;
    if (!one_move) {
        simulation->goal = GREATER(simulation->goal, steps) + 1;
        animate(scene, STEP_SECONDS);
    }
}

/* Grants what `seconds` are worth. A pause takes back what was granted and is not yet done. */
static void grant(struct scene *scene, double seconds)
{
    struct simulation *simulation = scene->self;
    const uint64_t steps = ensemble_steps(simulation->ensemble);
    simulation->stepping &= scene->pace.paused;
    if (simulation->stepping)
        return;
    const double move_rate =
        scene->pace.paused ? 0 : pace_move_rate(&scene->pace, &scene->controls.settings);
    for (size_t i = 0; i < MAX_MEMBERS; i++)
        simulation->moves_due[i] =
            move_rate > 0 ? fmin(simulation->moves_due[i] + move_rate * seconds, move_rate / 4 + 1)
                          : 0;
    if (scene->pace.paused || move_rate > 0) {
        simulation->goal = steps;
    } else {
        simulation->goal = pace_goal(&scene->pace, steps, simulation->goal, seconds);
        animate(scene, seconds);
    }
    if (steps < simulation->last)
        simulation->goal = LESSER(simulation->goal, simulation->last);
}

static bool make_moves(struct scene *scene, size_t member, double deadline, struct error *error)
{
    struct simulation *simulation = scene->self;
    const struct sitter sitter = simulation_sitter(scene, member);
    struct chain *chain = sitter.member->chain;
    double *due = &simulation->moves_due[member];
    const uint64_t steps = chain->steps;
    bool moved = true;
    do {
        const int64_t allowed =
            *due <= FEW_MOVES || simulation->look->move ? 1 : (int64_t)fmin(*due, MOST_MOVES);
        int64_t left = simulation->look->move ? 0 : allowed;
        moved = simulation->look->move ? simulation->look->move(&sitter, error)
                                       : chain_move(chain, &left, error);
        *due -= (double)(allowed - left);
    } while (moved && *due >= 1 && chain->steps == steps && clock_now() < deadline);

    if (chain->steps > steps) {
        simulation->ensemble->fresh = false;
        if (simulation->look->rest > 0 && !scene->pace.paused)
            *due = -simulation->look->rest * pace_move_rate(&scene->pace, &chain->settings);
    }
    return moved;
}

static bool swing_on(struct scene *scene, double seconds, struct error *error)
{
    struct simulation *simulation = scene->self;
    struct settings settings = scene->controls.settings;
    return !simulation->swing || scene->pace.paused ||
           !swing_advance(simulation->swing, simulation->ensemble, seconds, &settings) ||
           simulation_change(scene, &settings, error);
}

struct progress simulation_run(struct scene *scene, double seconds, double deadline,
                               struct error *error)
{
    struct simulation *simulation = scene->self;
    struct progress progress = {.watched = NO_DESCRIPTOR};
    grant(scene, seconds);

    const uint64_t before = ensemble_steps(simulation->ensemble);
    progress.changed =
        simulation->goal > before || (simulation->look->animate && !scene->pace.paused);
    bool fine = ensemble_run(simulation->ensemble, simulation->goal, deadline, error);
    for (size_t i = 0; fine && i < simulation->ensemble->lineup.count; i++)
        if (simulation->moves_due[i] >= 1) {
            fine = make_moves(scene, i, deadline, error);
            progress.changed = true;
            progress.busy |= simulation->moves_due[i] >= 1;
        }
    const uint64_t after = ensemble_steps(simulation->ensemble);
    if (before < simulation->last && after >= simulation->last)
        scene->pace.paused = true;
    simulation->stepping &= fine;
    progress.busy =
        fine && swing_on(scene, seconds, error) && (progress.busy || simulation->goal > after);
    progress.waiting = scene->pace.paused && !progress.busy;
    return progress;
}
