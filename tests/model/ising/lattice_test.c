#include "base/memory.h"
#include "model/ising/plain.h"
#include "model/ising/start.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

static void check_rows(const struct kernel *kernel, struct size size)
{
    struct lattice *lattice = hot_lattice(size, kernel, 1);
    const struct plain plain = plain_from(lattice);
    struct rng rng = rng_seeded(2);
    uint64_t row[MAX_ROW_WORDS];
    for (int y = size.height - 1; y >= 0; y -= 2) {
        for (int word = 0; word < MAX_ROW_WORDS; word++)
            row[word] = rng_next(&rng);
        lattice_write_row(lattice, y, row);
        for (int x = 0; x < size.width; x++)
            *plain_site(plain, x, y) = bit_at(row, x);
    }
    assert_same_spins(lattice, plain);
    for (int y = 0; y < size.height; y++) {
        lattice_read_row(lattice, y, row);
        for (int x = 0; x < 64 * row_words(size.width); x++)
            if (bit_at(row, x) != (x < size.width && *plain_site(plain, x, y)))
                ck_abort_msg("%dx%d: wrong bit (%d, %d)", size.width, size.height, x, y);
    }
    assert_same_tally(lattice_tally(lattice), plain_tally(plain));
    plain_free(plain);
    lattice_destroy(lattice);
}

START_TEST(rows_and_tally_match_the_sites)
{
    for (const struct kernel *const *kernel = kernels_to_test(); *kernel; kernel++)
        check_rows(*kernel, awkward_sizes[_i]);
}

START_TEST(fills_sets_and_copies)
{
    const struct size size = awkward_sizes[_i];
    struct lattice *lattice = lattice_create(size), *copy = hot_lattice(size, NULL, 3);
    ck_assert_int_eq(lattice_tally(lattice).up, 0);
    lattice_fill(lattice, true);
    lattice_set(lattice, 0, 0, true);
    lattice_set(lattice, size.width - 1, size.height - 1, false);
    lattice_copy(copy, lattice);
    ck_assert(!lattice_get(copy, size.width - 1, size.height - 1));
    ck_assert_int_eq(lattice_tally(copy).up, size.width * size.height - 1);
    ck_assert_int_eq(lattice_tally(copy).unlike, 4);
    lattice_fill(copy, false);
    ck_assert_int_eq(lattice_tally(copy).up, 0);
    lattice_destroy(lattice);
    lattice_destroy(copy);
}

static bool plain_majority(struct plain plain, struct blocks blocks, int left, int top)
{
    int lead = 0;
    for (int y = top; y < LESSER(top + blocks.side, plain.size.height); y++)
        for (int x = left; x < LESSER(left + blocks.side, plain.size.width); x++) {
            const int weight = x == left && y == top ? 3 : 2; /* to break a tie */
            const bool inverted = blocks.staggered && (x + y) % 2;
            lead += *plain_site(plain, x, y) != inverted ? weight : -weight;
        }
    return lead > 0;
}

/* From a random corner to the far edges, or to some way short of them. */
static struct blocks random_blocks(struct size size, int side, struct rng *rng)
{
    struct blocks blocks = {.x = (int)rng_below(rng, LESSER(size.width, 200)), .side = side};
    blocks.y = (int)rng_below(rng, LESSER(size.height, 5));
    blocks.staggered = rng_below(rng, 2);
    blocks.count.width = (size.width - blocks.x + side - 1) / side;
    blocks.count.height = (size.height - blocks.y + side - 1) / side;
    if (rng_below(rng, 3) == 0)
        blocks.count.width = 1 + (int)rng_below(rng, blocks.count.width);
    return blocks;
}

START_TEST(blocks_follow_their_majority)
{
    static const int sides[] = {1, 2, 3, 4, 7, 16, 41, 64, 129, 300, 8192};
    const struct size size = awkward_sizes[_i];
    struct rng rng = rng_seeded(_i);
    for (const struct kernel *const *kernel = kernels_to_test(); *kernel; kernel++) {
        struct lattice *lattice = hot_lattice(size, *kernel, rng_next(&rng));
        const struct plain plain = plain_from(lattice);
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const struct blocks blocks = random_blocks(size, sides[i], &rng);
            const int across = blocks.count.width, count = across * blocks.count.height;
            bool *set = allocate(count, sizeof *set);
            lattice_majority(lattice, blocks, set);
            for (int block = 0; block < count; block++)
                if (set[block] != plain_majority(plain, blocks,
                                                 blocks.x + block % across * sides[i],
                                                 blocks.y + block / across * sides[i]))
                    ck_abort_msg("%dx%d: block %d of side %d", size.width, size.height, block,
                                 sides[i]);
            free(set);
        }
        plain_free(plain);
        lattice_destroy(lattice);
    }
}

START_TEST(the_largest_block_does_not_overflow)
{
    struct lattice *lattice = lattice_create((struct size){MAX_SIDE, MAX_SIDE});
    lattice_fill(lattice, true);
    bool set = false;
    lattice_majority(lattice, (struct blocks){.side = MAX_SIDE, .count = {1, 1}}, &set);
    ck_assert(set);
    lattice_destroy(lattice);
}

static struct plain started(struct ising_system system, enum ising_start start)
{
    struct lattice *lattice = lattice_create(system.size);
    start_lattice(lattice, &system, start, 4);
    const struct plain plain = plain_from(lattice);
    lattice_destroy(lattice);
    return plain;
}

enum { MAX_CHAIN = 5, CHAIN_STATES = 1 << MAX_CHAIN };

/* Of a line of spins round the short side, with its bonds to the next line. */
static double line_energy(const struct ising_system *system, int length, int line, int next)
{
    double energy = 0;
    for (int i = 0; i < length; i++) {
        const int spin = 2 * (line >> i & 1) - 1;
        const int others = 2 * ((line >> (i + 1) % length & 1) + (next >> i & 1)) - 2;
        energy -= spin * (system->g * others + system->field);
    }
    return energy;
}

/* By dynamic programming along the long side. */
static double least_energy(const struct ising_system *system)
{
    const int length = LESSER(system->size.width, system->size.height), states = 1 << length;
    double least = INFINITY;
    for (int first = 0; first < states; first++) {
        double best[2][CHAIN_STATES];
        for (int line = 0; line < CHAIN_STATES; line++)
            best[0][line] = best[1][line] = line == first ? 0 : INFINITY;
        const int lines = GREATER(system->size.width, system->size.height);
        for (int done = 0; done < lines; done++)
            for (int next = 0; next < states; next++) {
                double *entry = &best[!(done % 2)][next];
                *entry = INFINITY;
                for (int line = 0; line < states; line++)
                    *entry = fmin(*entry,
                                  best[done % 2][line] + line_energy(system, length, line, next));
            }
        least = fmin(least, best[lines % 2][first]);
    }
    return least;
}

START_TEST(cold_is_a_ground_state)
{
    static const struct size sizes[] = {{2, 2}, {4, 4}, {3, 3}, {5, 5}, {3, 2}, {2, 5},
                                        {5, 4}, {4, 7}, {3, 9}, {9, 3}, {5, 7}, {67, 3}};
    static const double fields[] = {0, 0.5, -1.5, 2, 2.5, -3.5, 4, -4.5};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (size_t j = 0; j < COUNT_OF(fields); j++) {
            const struct ising_system system = {.g = _i, .field = fields[j], .size = sizes[i]};
            const struct plain plain = started(system, START_COLD);
            ck_assert_msg(plain_energy(plain, &system) == least_energy(&system),
                          "%dx%d in field %g", sizes[i].width, sizes[i].height, fields[j]);
            plain_free(plain);
        }
}

START_TEST(other_starts_are_what_they_say)
{
    const struct ising_system system = {.g = _i ? -1 : 1, .size = {130, 90}};
    const double sites = 130 * 90;

    const struct plain hot = started(system, START_HOT);
    ck_assert_double_eq_tol(plain_tally(hot).up, sites / 2, TOLERATED_ERRORS * sqrt(sites / 4));
    ck_assert_double_eq_tol(plain_tally(hot).unlike, sites, TOLERATED_ERRORS * sqrt(sites / 2));
    plain_free(hot);

    const struct plain stripes = started(system, START_STRIPES);
    const struct plain droplet = started(system, START_DROPLET);
    for (int y = 0; y < 90; y++)
        for (int x = 0; x < 130; x++) {
            const bool inside = hypot(x - 64.5, y - 44.5) < 30;
            const bool inverted = system.g < 0 && (x + y) % 2;
            if (*plain_site(stripes, x, y) != (x % 2 == 0) ||
                *plain_site(droplet, x, y) != (inside != inverted))
                ck_abort_msg("wrong spin at (%d, %d)", x, y);
        }
    plain_free(stripes);
    plain_free(droplet);
}

SUITE(lattice)
{
    tcase_add_loop_test(tests, rows_and_tally_match_the_sites, 0, AWKWARD_SIZES);
    tcase_add_loop_test(tests, fills_sets_and_copies, 0, AWKWARD_SIZES);
    tcase_add_loop_test(tests, blocks_follow_their_majority, 0, AWKWARD_SIZES);
    tcase_add_test(tests, the_largest_block_does_not_overflow);
    tcase_add_loop_test(tests, cold_is_a_ground_state, -1, 2);
    tcase_add_loop_test(tests, other_starts_are_what_they_say, 0, 2);
}
