/* Defines the kernel named KERNEL, compiled for TARGET with vectors of VECTOR_WORDS words. */
#include "model/ising/kernel/census.h"
#include "model/ising/kernel/checkerboard.h"
#include "model/ising/kernel/random.h"
#include "model/ising/kernel/typewriter.h"

const struct kernel KERNEL = {
    .checkerboard = checkerboard,
    .typewriter = typewriter,
    .random = random_order,
    .read_row = read_row,
    .write_row = write_row,
    .tally = tally,
    .majority = majority,
};
