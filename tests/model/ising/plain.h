/* The Ising model in the plainest code, for the kernels to be held against. */
#ifndef MODEL_ISING_PLAIN_H
#define MODEL_ISING_PLAIN_H

#include "model/ising/kernel/kernel.h"

struct plain {
    struct size size;
    bool *up;
};

struct plain plain_from(const struct lattice *lattice);
void plain_free(struct plain plain);

/* The coordinates wrap. */
bool *plain_site(struct plain plain, int x, int y);
int plain_up_neighbours(struct plain plain, int x, int y);
struct tally plain_tally(struct plain plain);
double plain_energy(struct plain plain, const struct ising_system *system);

double plain_pass_over(const struct ising_system *system, enum ising_algorithm algorithm);
double plain_flip_chance(const struct ising_system *system, enum ising_algorithm algorithm, bool up,
                         int up_neighbours);

void assert_same_spins(const struct lattice *lattice, struct plain plain);
void assert_same_tally(struct tally tally, struct tally expected);

/* Every kernel that this processor can run, ending with NULL. The widest vectors are among them
 * even without AVX-512, compiled for the baseline. */
const struct kernel *const *kernels_to_test(void);

/* Random spins. A kernel of NULL is the usual one. */
struct lattice *hot_lattice(struct size size, const struct kernel *kernel, uint64_t key);

/* Sizes at which a row or a plane ends just before, at or just after a word or a chunk. */
enum { AWKWARD_SIZES = 30 };
extern const struct size awkward_sizes[AWKWARD_SIZES];

#endif
