/* Updates sites chosen at random. They are chosen some way ahead, so that a large lattice has time
 * to come from memory, and less work waits behind each mispredicted flip. */
#ifndef MODEL_ISING_KERNEL_RANDOM_H
#define MODEL_ISING_KERNEL_RANDOM_H

#include "model/ising/kernel/vector.h"

enum { SITES_AHEAD = 64 };

struct turn {
    struct site site;
    uint64_t uniform;
};

KERNEL_INLINE void plan_turns(struct updater *updater, struct turn *turns, int count)
{
    const struct lattice *lattice = updater->lattice;
    struct rng rng = updater->rng;
    for (int i = 0, x, y; i < count; i++) {
        choose_site(lattice->size, &rng, &x, &y);
        turns[i] = (struct turn){site_at(lattice, x, y), draw(&rng)};
        __builtin_prefetch(&lattice->bits[turns[i].site.bit / 64]);
    }
    updater->rng = rng;
}

TARGET static void random_order(struct updater *updater, int count)
{
    struct counts counts = updater->counts;
    for (; count > 0; count -= SITES_AHEAD) {
        struct turn turns[SITES_AHEAD];
        const int planned = LESSER(count, SITES_AHEAD);
        plan_turns(updater, turns, planned);
        for (int i = 0; i < planned; i++)
            attempt_site(updater->lattice, &updater->rule, turns[i].site, turns[i].uniform,
                         &counts);
    }
    updater->counts = counts;
}

#endif
