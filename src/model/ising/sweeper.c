#include "model/ising/sweeper.h"

#include "base/memory.h"
#include "model/ising/kernel/kernel.h"

#include <stdlib.h>

struct sweeper {
    struct updater updater;
    enum site_order order;
    int colour;   /* in checkerboard order; otherwise 0 */
    int done;     /* slots of that colour, or sites */
    int goals[2]; /* for each colour, the value of `done` at its end */
};

struct sweeper *sweeper_create(struct lattice *lattice, uint64_t key)
{
    struct sweeper *sweeper = allocate_aligned(alignof(struct sweeper), sizeof *sweeper);
    *sweeper = (struct sweeper){
        .updater.lattice = lattice,
        .updater.rng = rng_seeded(rng_derive(key, CHUNK_WORDS)),
        .updater.counts.tally = lattice_tally(lattice),
    };
    for (int lane = 0; lane < CHUNK_WORDS; lane++) {
        const struct rng rng = rng_seeded(rng_derive(key, lane));
        for (size_t part = 0; part < COUNT_OF(rng.state); part++)
            sweeper->updater.generators[part].word[lane] = rng.state[part];
    }
    return sweeper;
}

void sweeper_destroy(struct sweeper *sweeper)
{
    free(sweeper);
}

static void forget_attempts(struct sweeper *sweeper)
{
    sweeper->updater.counts.attempts = sweeper->updater.counts.flips = 0;
}

static int goal(const struct lattice *lattice, enum site_order order, int colour)
{
    const struct size size = lattice->size;
    if (order != ORDER_CHECKERBOARD)
        return size.width * size.height;
    const bool ends_in_spare_slot = size.width % 2 && (size.height - 1 + colour) % 2;
    return lattice->pitch * size.height - ends_in_spare_slot;
}

void sweeper_set_rule(struct sweeper *sweeper, const struct ising_system *system,
                      enum ising_algorithm algorithm, enum site_order order)
{
    rule_prepare(&sweeper->updater.rule, system, algorithm);
    sweeper->updater.tosses_left = 0;
    forget_attempts(sweeper);
    if (order != sweeper->order)
        sweeper->colour = sweeper->done = 0;
    sweeper->order = order;
    for (int colour = 0; colour < 2; colour++)
        sweeper->goals[colour] = goal(sweeper->updater.lattice, order, colour);
}

/* Returns true at the end of a sweep. */
static bool reach(struct sweeper *sweeper, int done)
{
    if (done < sweeper->goals[sweeper->colour]) {
        sweeper->done = done;
        return false;
    }
    sweeper->done = 0;
    sweeper->colour = sweeper->order == ORDER_CHECKERBOARD && sweeper->colour == 0;
    return sweeper->colour == 0;
}

static void find_next_site(struct sweeper *sweeper, int *x, int *y)
{
    const struct lattice *lattice = sweeper->updater.lattice;
    if (sweeper->order == ORDER_RANDOM) {
        choose_site(lattice->size, &sweeper->updater.rng, x, y);
    } else if (sweeper->order == ORDER_TYPEWRITER) {
        *x = sweeper->done % lattice->size.width;
        *y = sweeper->done / lattice->size.width;
    } else {
        for (;; sweeper->done++) {
            *y = sweeper->done / lattice->pitch;
            *x = 2 * (sweeper->done % lattice->pitch) + (*y + sweeper->colour) % 2;
            if (*x < lattice->size.width)
                break;
        }
    }
}

bool sweeper_move(struct sweeper *sweeper, struct ising_attempt *attempt)
{
    struct updater *updater = &sweeper->updater;
    int x, y;
    find_next_site(sweeper, &x, &y);
    const bool up = lattice_get(updater->lattice, x, y);
    const struct site_address site = site_at(updater->lattice, x, y);
    const int neighbours = up_neighbours(updater->lattice, site);
    const struct counts old = updater->counts;
    attempt_site(updater->lattice, &updater->rule, site, draw(&updater->rng), &updater->counts);
    *attempt = (struct ising_attempt){
        .x = x,
        .y = y,
        .energy_change = updater->rule.energy_change[up][neighbours],
        .probability = updater->rule.probability[up][neighbours],
        .outcome = updater->counts.flips > old.flips         ? ATTEMPT_FLIPPED
                   : updater->counts.attempts > old.attempts ? ATTEMPT_KEPT
                                                             : ATTEMPT_PASSED_OVER,
    };
    return reach(sweeper, sweeper->done + 1);
}

static int round_up(int count, int unit)
{
    return (count + unit - 1) / unit * unit;
}

/* Goes at least as far as `wanted`, and returns how far. */
static int run_kernel(struct sweeper *sweeper, int wanted)
{
    struct updater *updater = &sweeper->updater;
    const struct kernel *kernel = updater->lattice->kernel;
    const int done = sweeper->done, width = updater->lattice->size.width;
    if (sweeper->order == ORDER_CHECKERBOARD) {
        wanted = LESSER(round_up(wanted, CHUNK_SLOTS), sweeper->goals[sweeper->colour]);
        kernel->checkerboard(updater, sweeper->colour, done, wanted);
    } else if (sweeper->order == ORDER_TYPEWRITER) {
        wanted = round_up(wanted, width);
        kernel->typewriter(updater, done % width, done / width, wanted / width);
    } else {
        kernel->random(updater, wanted - done);
    }
    return wanted;
}

bool sweeper_advance(struct sweeper *sweeper, int64_t *moves)
{
    bool finished = false;
    while (!finished && *moves > 0) {
        const int done = sweeper->done;
        if (sweeper->order == ORDER_CHECKERBOARD && done % CHUNK_SLOTS) {
            /* Single moves began this chunk, so they finish it. */
            struct ising_attempt attempt;
            finished = sweeper_move(sweeper, &attempt);
            --*moves;
        } else {
            const int left = sweeper->goals[sweeper->colour] - done;
            const int reached = run_kernel(sweeper, done + (int)LESSER(*moves, left));
            finished = reach(sweeper, reached);
            *moves -= reached - done;
        }
    }
    return finished;
}

/* Which sites are passed over does not depend on the spins, so flips per attempt is unbiased for
 * any number of attempts. If there was none, the chance of one stands in. */
double sweeper_take_acceptance(struct sweeper *sweeper)
{
    const struct updater *updater = &sweeper->updater;
    const int64_t flips = updater->counts.flips, attempts = updater->counts.attempts;
    forget_attempts(sweeper);
    if (attempts > 0)
        return (double)flips / (double)attempts;
    const struct lattice *lattice = updater->lattice;
    const int neighbours = up_neighbours(lattice, site_at(lattice, 0, 0));
    return updater->rule.probability[lattice_get(lattice, 0, 0)][neighbours];
}

struct tally sweeper_tally(const struct sweeper *sweeper)
{
    return sweeper->updater.counts.tally;
}

void sweeper_paint(struct sweeper *sweeper, int x, int y, bool up)
{
    struct lattice *lattice = sweeper->updater.lattice;
    const struct site_address site = site_at(lattice, x, y);
    if (lattice_get(lattice, x, y) != up)
        flip_site(lattice, site, up_neighbours(lattice, site), &sweeper->updater.counts.tally);
}

double sweep_nanoseconds(struct size size, enum site_order order)
{
    static const double overhead = 120, one_site = 6;
    static const double per_site[] = {
        [ORDER_CHECKERBOARD] = 0.15, [ORDER_TYPEWRITER] = 2, [ORDER_RANDOM] = 10};
    const int seam = 2 * (size.width % 2 * size.height + size.height % 2 * size.width);
    return overhead + per_site[order] * size.width * size.height +
           (order == ORDER_CHECKERBOARD ? one_site * seam : 0);
}
