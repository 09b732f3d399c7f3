#include "base/memory.h"
#include "model/ising/plain.h"
#include "model/ising/sweeper.h"
#include "support/suite.h"

#include <math.h>

enum { KEY = 11 };

struct trial {
    enum ising_algorithm algorithm;
    double temp, g, field;
};

/* Between them these take every branch of the kernels. */
static const struct trial trials[] = {
    {ISING_METROPOLIS, 2.3, 1, 0}, {ISING_METROPOLIS, 2.3, -1, 0},  {ISING_METROPOLIS, 6, 1, 0},
    {ISING_METROPOLIS, 3, 1, 0.7}, {ISING_METROPOLIS, 5, -1, -2.5}, {ISING_METROPOLIS, 1, 0, 0},
    {ISING_METROPOLIS, 0, -1, 2},  {ISING_HEAT_BATH, 2.3, 1, 0},    {ISING_HEAT_BATH, 4, -1, 0.7},
    {ISING_HEAT_BATH, 0, 1, 0},
};

struct bench {
    struct ising_system system;
    enum ising_algorithm algorithm;
    struct lattice *lattice;
    struct sweeper *sweeper;
};

static struct bench set_up(struct trial trial, enum site_order order, struct lattice *lattice,
                           uint64_t key)
{
    const struct bench bench = {
        .system = {trial.temp, trial.g, trial.field, lattice_size(lattice)},
        .algorithm = trial.algorithm,
        .lattice = lattice,
        .sweeper = sweeper_create(lattice, key),
    };
    sweeper_set_rule(bench.sweeper, &bench.system, trial.algorithm, order);
    return bench;
}

static void tear_down(struct bench bench)
{
    sweeper_destroy(bench.sweeper);
    lattice_destroy(bench.lattice);
}

static void sweep_in_slices(struct bench bench, int64_t slice)
{
    for (int64_t moves = slice; !sweeper_advance(bench.sweeper, &moves);)
        moves = slice;
}

static void sweep(struct bench bench)
{
    sweep_in_slices(bench, INT64_MAX);
}

/* The checkerboard kernel, one site at a time, with the same random numbers. */
struct imitation {
    struct bench bench;
    struct plain plain;
    struct rng lanes[CHUNK_WORDS], seam;
    double pass_over, attempts, flips;
};

static bool on_seam(struct size size, int x, int y)
{
    return (size.width % 2 && (x == 0 || x == size.width - 1)) ||
           (size.height % 2 && (y == 0 || y == size.height - 1));
}

static double chance_at(const struct imitation *imitation, int x, int y, bool up)
{
    return (1 - imitation->pass_over) *
           plain_flip_chance(&imitation->bench.system, imitation->bench.algorithm, up,
                             plain_up_neighbours(imitation->plain, x, y));
}

static void settle(struct imitation *imitation, bool *up, double uniform, bool flips)
{
    imitation->attempts += uniform < 1 - imitation->pass_over;
    imitation->flips += flips;
    *up ^= flips;
}

/* The tails of a word's sites: each half of a random word serves one half of the sites. */
struct tails {
    uint64_t words[32];
    int drawn, used[2];
};

static double next_tail(struct tails *tails, int half, struct rng *rng)
{
    if (tails->used[half] == tails->drawn)
        tails->words[tails->drawn++] = rng_next(rng);
    return ldexp((uint32_t)(tails->words[tails->used[half]++] >> 32 * half) >> 1, -31);
}

static void imitate_word(struct imitation *imitation, int colour, int word)
{
    const struct size size = imitation->plain.size;
    const bool sets_spin = imitation->bench.algorithm == ISING_HEAT_BATH;
    struct rng *rng = &imitation->lanes[word % CHUNK_WORDS];
    uint64_t digits[8];
    for (int digit = 0; digit < 8; digit++)
        digits[digit] = rng_next(rng);
    struct tails tails = {.words = {rng_next(rng)}, .drawn = 1};

    for (int bit = 0, pitch = (size.width + 1) / 2; bit < 64; bit++) {
        const int y = (64 * word + bit) / pitch;
        const int x = (64 * word + bit) % pitch * 2 + (y + colour) % 2;
        if (y >= size.height || x >= size.width || on_seam(size, x, y))
            continue;
        bool *up = plain_site(imitation->plain, x, y);
        const double chance = chance_at(imitation, x, y, *up && !sets_spin);
        double uniform = 0; /* times 256 */
        for (int digit = 0; digit < 8; digit++)
            uniform = 2 * uniform + (double)(digits[digit] >> bit & 1);
        if (uniform == fmin(floor(256 * chance), 255) ||
            (imitation->pass_over > 1.0 / 256 &&
             uniform == floor(256 * (1 - imitation->pass_over))))
            uniform += next_tail(&tails, bit / 32, rng);
        settle(imitation, up, uniform / 256, (uniform / 256 < chance) != (sets_spin && *up));
    }
}

static void imitate_colour(struct imitation *imitation, int colour)
{
    const struct size size = imitation->plain.size;
    const int pitch = (size.width + 1) / 2, words = imitation->bench.lattice->words;
    /* A chunk with nothing but a spare slot is left out. */
    const int slots = pitch * size.height - (size.width % 2 && (size.height + colour) % 2 == 0);
    for (int word = 0; word < words && word / CHUNK_WORDS * CHUNK_SLOTS < slots; word++)
        imitate_word(imitation, colour, word);
    for (int y = 0; y < size.height; y++)
        for (int x = (y + colour) % 2; x < size.width; x += 2)
            if (on_seam(size, x, y)) {
                bool *up = plain_site(imitation->plain, x, y);
                const double uniform = rng_uniform(&imitation->seam);
                settle(imitation, up, uniform, uniform < chance_at(imitation, x, y, *up));
            }
}

START_TEST(checkerboard_matches_the_plain_version)
{
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        const struct bench bench =
            set_up(trials[i], ORDER_CHECKERBOARD, hot_lattice(awkward_sizes[_i], NULL, i), KEY);
        struct imitation imitation = {
            .bench = bench,
            .plain = plain_from(bench.lattice),
            .seam = rng_seeded(rng_derive(KEY, CHUNK_WORDS)),
            .pass_over = plain_pass_over(&bench.system, bench.algorithm),
        };
        for (int lane = 0; lane < CHUNK_WORDS; lane++)
            imitation.lanes[lane] = rng_seeded(rng_derive(KEY, lane));
        for (int sweeps = 0; sweeps < 3; sweeps++) {
            sweep(bench);
            imitate_colour(&imitation, 0);
            imitate_colour(&imitation, 1);
        }
        assert_same_spins(bench.lattice, imitation.plain);
        ck_assert(sweeper_take_acceptance(bench.sweeper) == imitation.flips / imitation.attempts);
        plain_free(imitation.plain);
        tear_down(bench);
    }
}

/* Heat bath at T = 0 leaves nothing to chance, if a field breaks the ties. */
START_TEST(typewriter_matches_the_plain_version)
{
    for (int g = -1; g <= 1; g += 2) {
        const struct bench bench =
            set_up((struct trial){ISING_HEAT_BATH, 0, g, 0.5}, ORDER_TYPEWRITER,
                   hot_lattice(awkward_sizes[_i], NULL, 5), KEY);
        const struct plain plain = plain_from(bench.lattice);
        sweep(bench);
        for (int y = 0; y < plain.size.height; y++)
            for (int x = 0; x < plain.size.width; x++)
                *plain_site(plain, x, y) = g * (plain_up_neighbours(plain, x, y) - 2) >= 0;
        assert_same_spins(bench.lattice, plain);
        plain_free(plain);
        tear_down(bench);
    }
}

static void compare_kernels(struct trial trial, enum site_order order, struct size size)
{
    const struct bench whole = set_up(trial, order, hot_lattice(size, NULL, 6), KEY);
    sweep(whole);
    sweep(whole);
    const struct plain plain = plain_from(whole.lattice);
    const struct tally tally = plain_tally(plain);
    const double acceptance = sweeper_take_acceptance(whole.sweeper);
    for (const struct kernel *const *kernel = kernels_to_test(); *kernel; kernel++) {
        const struct bench sliced = set_up(trial, order, hot_lattice(size, *kernel, 6), KEY);
        sweep_in_slices(sliced, 1);
        sweep_in_slices(sliced, 1500);
        assert_same_spins(sliced.lattice, plain);
        assert_same_tally(sweeper_tally(sliced.sweeper), tally);
        ck_assert(sweeper_take_acceptance(sliced.sweeper) == acceptance);
        tear_down(sliced);
    }
    plain_free(plain);
    tear_down(whole);
}

START_TEST(instruction_sets_agree_wherever_they_stop)
{
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        for (enum site_order order = ORDER_CHECKERBOARD; order <= ORDER_RANDOM; order++)
            compare_kernels(trials[i], order, awkward_sizes[_i]);
}

struct rates {
    double sites[2][NEIGHBOURHOODS], flips[2][NEIGHBOURHOODS];
};

/* Replays a sweep, to find what each site saw when its turn came. */
static void observe_sweep(struct bench bench, enum site_order order, struct rates *rates)
{
    const struct plain plain = plain_from(bench.lattice);
    sweep(bench);
    const int passes = order == ORDER_CHECKERBOARD ? 2 : 1;
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < plain.size.height; y++)
            for (int x = (y + pass) % passes; x < plain.size.width; x += passes) {
                bool *up = plain_site(plain, x, y);
                const int neighbours = plain_up_neighbours(plain, x, y);
                rates->sites[*up][neighbours]++;
                rates->flips[*up][neighbours] += *up != lattice_get(bench.lattice, x, y);
                *up = lattice_get(bench.lattice, x, y);
            }
    plain_free(plain);
}

START_TEST(every_neighbourhood_flips_at_its_rate)
{
    const struct trial trial = trials[_i / 2];
    const struct ising_system system = {trial.temp, trial.g, trial.field, {0}};
    const enum site_order order = _i % 2 ? ORDER_TYPEWRITER : ORDER_CHECKERBOARD;
    struct rates rates = {0};
    for (uint64_t key = 0; key < 24; key++) {
        const struct size size = {key % 2 ? 202 : 45, key % 2 ? 200 : 899};
        const struct bench bench = set_up(trial, order, hot_lattice(size, NULL, ~key), key);
        observe_sweep(bench, order, &rates);
        tear_down(bench);
    }
    for (int up = 0; up < 2; up++)
        for (int neighbours = 0; neighbours < NEIGHBOURHOODS; neighbours++) {
            const double chance = (1 - plain_pass_over(&system, trial.algorithm)) *
                                  plain_flip_chance(&system, trial.algorithm, up, neighbours);
            const double sites = rates.sites[up][neighbours], flips = rates.flips[up][neighbours];
            ck_assert_double_gt(sites, 100);
            ck_assert_msg(fabs(flips - sites * chance) <=
                              TOLERATED_ERRORS * sqrt(sites * chance * (1 - chance)),
                          "spin %d, %d up: %g of %g flipped, not %g", up, neighbours, flips, sites,
                          sites * chance);
        }
}

/* In an ordered lattice at T = 0.6, a spin flips once in 600,000 tries and is back within a
 * sweep. */
START_TEST(a_rare_flip_has_its_rate)
{
    const struct trial trial = {_i % 2 ? ISING_HEAT_BATH : ISING_METROPOLIS, 0.6, 1, 0};
    const enum site_order order = _i / 2 ? ORDER_TYPEWRITER : ORDER_CHECKERBOARD;
    const int sites = 1024 * 1024, sweeps = order == ORDER_CHECKERBOARD ? 1200 : 250;
    struct lattice *lattice = lattice_create((struct size){1024, 1024});
    const struct bench bench = set_up(trial, order, lattice, KEY);
    double flips = 0;
    for (int done = 0; done < sweeps; done++) {
        sweep(bench);
        flips += (double)sweeper_tally(bench.sweeper).up;
    }
    const double expected = exp(-8 / 0.6) * sites * sweeps;
    ck_assert_double_eq_tol(flips, expected, TOLERATED_ERRORS * sqrt(expected));
    tear_down(bench);
}

enum { PAIR_WIDTH = 64, PAIR_HEIGHT = 32, PAIR_SWEEPS = 1500 };

/* For each displacement, how often both sites are set. */
static void count_pairs(const struct lattice *lattice, double pairs[PAIR_HEIGHT][PAIR_WIDTH])
{
    uint64_t rows[PAIR_HEIGHT];
    for (int y = 0; y < PAIR_HEIGHT; y++)
        lattice_read_row(lattice, y, &rows[y]);
    for (int y = 0; y < PAIR_HEIGHT; y++)
        for (uint64_t first = rows[y]; first; first &= first - 1)
            for (int dy = 0; dy < PAIR_HEIGHT; dy++)
                for (uint64_t second = rows[(y + dy) % PAIR_HEIGHT]; second; second &= second - 1)
                    pairs[dy][(__builtin_ctzll(second) - __builtin_ctzll(first)) & 63]++;
}

/* Free spins, pulled down by a field. The smaller chance is decided by tails alone. */
START_TEST(flips_are_uncorrelated)
{
    const double chance = _i % 2 ? 0.0038 : 0.05;
    const bool heat_bath = _i / 2 % 2;
    const double field = heat_bath ? -log(1 / chance - 1) / 2 : log(2 * chance) / 2;
    const struct trial trial = {heat_bath ? ISING_HEAT_BATH : ISING_METROPOLIS, 1, 0, field};
    double pairs[PAIR_HEIGHT][PAIR_WIDTH] = {{0}};
    for (uint64_t key = 0; key < PAIR_SWEEPS; key++) {
        const struct bench bench =
            set_up(trial, _i / 4 ? ORDER_TYPEWRITER : ORDER_CHECKERBOARD,
                   lattice_create((struct size){PAIR_WIDTH, PAIR_HEIGHT}), key);
        sweep(bench);
        count_pairs(bench.lattice, pairs);
        tear_down(bench);
    }
    const double sites = PAIR_WIDTH * PAIR_HEIGHT * PAIR_SWEEPS, flips = pairs[0][0];
    ck_assert_double_eq_tol(flips, sites * chance, TOLERATED_ERRORS * sqrt(sites * chance));
    /* The square root of a count has an error of 1/2, and 5.5 errors allow for 1,000 counts. */
    for (int dy = 0; dy < PAIR_HEIGHT; dy++)
        for (int dx = dy == 0; dx < PAIR_WIDTH; dx++) {
            const bool counted_twice = 2 * dx % PAIR_WIDTH == 0 && 2 * dy % PAIR_HEIGHT == 0;
            const double excess = sqrt(pairs[dy][dx]) - flips / sqrt(sites);
            if (fabs(excess) > 5.5 * sqrt(1 + counted_twice) / 2)
                ck_abort_msg("%g pairs at (%d, %d), not %g", pairs[dy][dx], dx, dy,
                             flips * flips / sites);
        }
}

SUITE(kernel)
{
    tcase_add_loop_test(tests, checkerboard_matches_the_plain_version, 0, AWKWARD_SIZES);
    tcase_add_loop_test(tests, typewriter_matches_the_plain_version, 0, AWKWARD_SIZES);
    tcase_add_loop_test(tests, instruction_sets_agree_wherever_they_stop, 0, AWKWARD_SIZES);
    tcase_add_loop_test(tests, every_neighbourhood_flips_at_its_rate, 0, 2 * COUNT_OF(trials));
    tcase_add_loop_test(tests, a_rare_flip_has_its_rate, 0, 4);
    tcase_add_loop_test(tests, flips_are_uncorrelated, 0, 8);
}
