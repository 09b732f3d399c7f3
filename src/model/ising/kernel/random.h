/* Updates sites chosen at random. They are chosen some way ahead, so that a large lattice has time
 * to come from memory, and less work waits behind each mispredicted flip. */
#ifndef MODEL_ISING_KERNEL_RANDOM_H
#define MODEL_ISING_KERNEL_RANDOM_H

#include "model/ising/kernel/vector.h"

enum { SITES_AHEAD = 64 };

struct turns {
    uint64_t uniform[SITES_AHEAD];
    int x[SITES_AHEAD], y[SITES_AHEAD], bit[SITES_AHEAD], kind[SITES_AHEAD];
};

KERNEL_INLINE void plan_turns(struct updater *updater, struct turns *restrict turns, int count)
{
    const struct lattice *lattice = updater->lattice;
    struct rng rng = updater->rng;
    for (int i = 0; i < count; i++) {
        choose_site(lattice->size, &rng, &turns->x[i], &turns->y[i]);
        turns->uniform[i] = draw(&rng);
    }
    updater->rng = rng;
    for (int i = 0; i < SITES_AHEAD; i++) { /* all of them, which compilers then vectorise */
        const struct site_address site = site_at(lattice, turns->x[i], turns->y[i]);
        turns->bit[i] = (int)site.bit;
        turns->kind[i] = site.kind;
    }
    for (int i = 0; i < count; i++)
        __builtin_prefetch(&lattice->bits[(unsigned)turns->bit[i] / 64]);
}

TARGET static void random_order(struct updater *updater, int count)
{
    struct counts counts = updater->counts;
    struct turns turns = {0};
    for (; count > 0; count -= SITES_AHEAD) {
        const int planned = LESSER(count, SITES_AHEAD);
        plan_turns(updater, &turns, planned);
        for (int i = 0; i < planned; i++) {
            const struct site_address site = {(unsigned)turns.bit[i], turns.kind[i],
                                              (turns.x[i] + turns.y[i]) & 1};
            attempt_site(updater->lattice, &updater->rule, site, turns.uniform[i], &counts);
        }
    }
    updater->counts = counts;
}

#endif
