/* Defines the kernel named KERNEL, compiled for TARGET with vectors of VECTOR_WORDS words. */
#include "model/ising/kernel/census.h"
#include "model/ising/kernel/checkerboard.h"
#include "model/ising/kernel/typewriter.h"

TARGET static void random_order(struct updater *updater, int count)
{
    /* No store to the planes can change these copies, so they stay in registers. */
    struct lattice lattice = *updater->lattice;
    struct rng rng = updater->rng;
    struct counts counts = updater->counts;
    for (int x, y; count > 0; count--) {
        choose_site(lattice.size, &rng, &x, &y);
        attempt_site(&lattice, &updater->rule, x, y, &rng, &counts);
    }
    updater->rng = rng;
    updater->counts = counts;
}

const struct kernel KERNEL = {
    .checkerboard = checkerboard,
    .typewriter = typewriter,
    .random = random_order,
    .read_row = read_row,
    .write_row = write_row,
    .tally = tally,
    .majority = majority,
};
