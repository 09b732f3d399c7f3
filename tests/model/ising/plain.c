#include "model/ising/plain.h"

#include "base/memory.h"
#include "model/ising/start.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

const struct size awkward_sizes[AWKWARD_SIZES] = {
    {2, 2},    {2, 3},    {3, 2},    {3, 3},     {4, 4},    {5, 3},    {8, 8},   {2, 700},
    {700, 2},  {3, 401},  {401, 3},  {16, 16},   {20, 20},  {32, 32},  {33, 17}, {34, 31},
    {53, 19},  {63, 6},   {64, 18},  {65, 16},   {66, 66},  {100, 44}, {127, 9}, {128, 10},
    {129, 12}, {130, 70}, {256, 36}, {1026, 10}, {8191, 3}, {8192, 4},
};

struct plain plain_from(const struct lattice *lattice)
{
    const struct size size = lattice_size(lattice);
    const struct plain plain = {size, allocate(size.width * size.height, sizeof(bool))};
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            *plain_site(plain, x, y) = lattice_get(lattice, x, y);
    return plain;
}

void plain_free(struct plain plain)
{
    free(plain.up);
}

bool *plain_site(struct plain plain, int x, int y)
{
    const struct size size = plain.size;
    return &plain.up[(y + size.height) % size.height * size.width + (x + size.width) % size.width];
}

int plain_up_neighbours(struct plain plain, int x, int y)
{
    return *plain_site(plain, x - 1, y) + *plain_site(plain, x + 1, y) +
           *plain_site(plain, x, y - 1) + *plain_site(plain, x, y + 1);
}

struct tally plain_tally(struct plain plain)
{
    struct tally tally = {0};
    for (int y = 0; y < plain.size.height; y++)
        for (int x = 0; x < plain.size.width; x++) {
            const bool up = *plain_site(plain, x, y);
            tally.unlike += up != *plain_site(plain, x + 1, y);
            tally.unlike += up != *plain_site(plain, x, y + 1);
            tally.up += up;
            tally.staggered_up += up != (x + y) % 2;
        }
    return tally;
}

double plain_energy(struct plain plain, const struct ising_system *system)
{
    const struct tally tally = plain_tally(plain);
    const int64_t sites = system_sites(system);
    return -system->g * (double)(2 * sites - 2 * tally.unlike) -
           system->field * (double)(2 * tally.up - sites);
}

double plain_pass_over(const struct ising_system *system, enum ising_algorithm algorithm)
{
    if (algorithm == ISING_HEAT_BATH)
        return 0;
    return system->g == 0 ? 0.5 : fmax(1.0 / 256, exp(-16 * fabs(system->g) / system->temp) / 2);
}

double plain_flip_chance(const struct ising_system *system, enum ising_algorithm algorithm, bool up,
                         int up_neighbours)
{
    const double change = 2 * (up ? 1 : -1) * (system->g * (2 * up_neighbours - 4) + system->field);
    const double cost = change == 0 ? 0 : change / system->temp;
    return algorithm == ISING_HEAT_BATH ? 1 / (1 + exp(cost)) : fmin(1, exp(-cost));
}

void assert_same_spins(const struct lattice *lattice, struct plain plain)
{
    for (int y = 0; y < plain.size.height; y++)
        for (int x = 0; x < plain.size.width; x++)
            if (lattice_get(lattice, x, y) != *plain_site(plain, x, y))
                ck_abort_msg("%dx%d differs at (%d, %d)", plain.size.width, plain.size.height, x,
                             y);
}

void assert_same_tally(struct tally tally, struct tally expected)
{
    ck_assert_int_eq(tally.unlike, expected.unlike);
    ck_assert_int_eq(tally.up, expected.up);
    ck_assert_int_eq(tally.staggered_up, expected.staggered_up);
}

extern const struct kernel kernel_wide;

const struct kernel *const *kernels_to_test(void)
{
    static const struct kernel *kernels[ISA_COUNT + 2] = {&kernel_wide};
    for (enum instruction_set set = ISA_BASELINE; set <= cpu_instruction_set(); set++)
        kernels[1 + set] = kernel_for(set);
    return kernels;
}

struct lattice *hot_lattice(struct size size, const struct kernel *kernel, uint64_t key)
{
    struct lattice *lattice = lattice_create(size);
    if (kernel)
        lattice->kernel = kernel;
    start_lattice(lattice, &(struct ising_system){.size = size}, START_HOT, key);
    return lattice;
}
