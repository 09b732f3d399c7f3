#include "base/cpu.h"
#include "base/memory.h"
#include "model/ising/reference.h"
#include "stats/rng.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

/* Most tests are run for both. */
static const char *const algorithms[] = {"algorithm=wolff", "algorithm=swendsen-wang"};

static struct chain *start(int algorithm, const char *words)
{
    return simulate(settings_from(&ising_model, "%s %s", algorithms[algorithm], words), 1, 0);
}

static void make_moves(struct chain *chain, int64_t moves)
{
    struct error error;
    ck_assert(chain_move(chain, &moves, &error));
}

static void finish_step(struct chain *chain)
{
    make_moves(chain, INT64_MAX);
}

static struct lattice *copy_spins(const struct chain *chain)
{
    const struct lattice *spins = ising_spins(chain->state);
    struct lattice *copy = lattice_create(lattice_size(spins));
    lattice_copy(copy, spins);
    return copy;
}

START_TEST(agrees_with_the_sums_over_all_states)
{
    const struct table *table = table_reference("ising-small.csv");
    for (size_t row = 0; row < table->rows; row++)
        assert_samples_exactly(settings_from_row(&ising_model, table, row, algorithms[_i]), 100000);
}

START_TEST(agrees_with_kaufman)
{
    const struct table *table = table_reference("ising-torus.csv");
    for (size_t row = 0; row < table->rows; row++) {
        const struct settings settings =
            settings_from_row(&ising_model, table, row, algorithms[_i]);
        const struct ising_system system = system_from(&settings);
        const double temp = system.temp / fabs(system.g), sites = (double)system_sites(&system);
        const bool critical = fabs(temp - ISING_CRITICAL_TEMP) < 1e-6;
        if (temp < 1 || sites > (critical ? 256 * 256 : 100 * 44))
            continue;
        /* Above T_c it takes many of Wolff's clusters to cover the lattice. */
        const double steps_a_sweep = sites / ising_model.step_moves(&settings);
        assert_samples_exactly(settings, (uint64_t)(2000 * steps_a_sweep / (temp > 3.5 ? 4 : 1)));
    }
}

START_TEST(is_right_on_thin_and_frustrated_lattices_and_at_the_extremes)
{
    static const char *const cases[] = {
        "size=2 temp=2.4",       "size=2 g=-1 field=-0.7 temp=3", "size=2x9 field=-0.2",
        "size=9x2 g=-1 field=1", "size=17x9 g=-1 temp=2.6",       "size=18x10 g=0 field=0.8",
        "size=10 temp=0",        "size=10 g=-1 temp=0",           "size=9 temp=0 field=-1",
        "size=3 temp=0 g=0",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_samples_exactly(settings_from(&ising_model, "%s %s", algorithms[_i], cases[i]),
                               100000);
}

/* Two spins are correlated exactly as often as they share a cluster, the ghost's included. */
START_TEST(the_mean_cluster_is_the_mean_square_magnetisation)
{
    static const char *const cases[] = {"size=9x2", "size=5x4 field=0.3", "size=20x9 g=0 field=2"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct settings settings =
            settings_from(&ising_model, "temp=3 %s %s", algorithms[_i], cases[i]);
        const struct ising_system system = system_from(&settings);
        double truth[MAX_OBSERVABLES];
        settings_exact(&settings, truth);
        const double variance = 3 * truth[ISING_SUSCEPTIBILITY] / (double)system_sites(&system);
        struct chain *chain = simulate(settings, 1, 50000);
        assert_agrees(chain, "cluster_size", variance + pow(truth[ISING_ORDER_PARAMETER], 2), 0);
        chain_destroy(chain);
    }
}

/* At this temperature about one spin in a million is turned. */
START_TEST(rare_excitations_have_their_true_rate)
{
    const struct settings settings =
        settings_from(&ising_model, "algorithm=swendsen-wang size=256 temp=0.6");
    double truth[MAX_OBSERVABLES];
    settings_exact(&settings, truth);
    struct chain *chain = simulate(settings, 1, 3000);
    assert_agrees(chain, "energy", truth[ISING_ENERGY], 0);
    ck_assert_double_lt(estimate_named(chain, "energy").error, (2 + truth[ISING_ENERGY]) / 8);
    chain_destroy(chain);
}

START_TEST(neither_stops_nor_the_instruction_set_change_the_chain)
{
    static const char *const cases[] = {"size=37x21 start=hot", "size=19x30 g=-1 field=0.4",
                                        "size=600 temp=3 field=0.1"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        unsetenv("ERGODIC_ISA");
        struct chain *whole = start(_i, cases[i]);
        setenv("ERGODIC_ISA", instruction_set_names[ISA_BASELINE], 1);
        struct chain *pieces = start(_i, cases[i]);
        struct rng rng = rng_seeded(i);
        while (whole->steps < (i < 2 ? 40 : 3)) {
            finish_step(whole);
            while (pieces->steps < whole->steps)
                make_moves(pieces, 1 + (int64_t)rng_below(&rng, 100));
            for (int j = ISING_ENERGY; j <= ISING_ACTIVITY; j += ISING_ACTIVITY)
                ck_assert_double_eq(whole->batch.series[j][0], pieces->batch.series[j][0]);
        }
        ck_assert_int_eq(count_differences(ising_spins(whole->state), ising_spins(pieces->state)),
                         0);
        chain_destroy(whole);
        chain_destroy(pieces);
    }
    unsetenv("ERGODIC_ISA");
}

static void assert_measured_truly(const struct chain *chain)
{
    const struct ising_system system = system_from(&chain->settings);
    const struct measurement truth =
        system_measure(&system, lattice_tally(ising_spins(chain->state)));
    ck_assert_double_eq(chain->batch.series[ISING_ENERGY][0], truth.energy);
    ck_assert_double_eq(chain->batch.series[ISING_MAGNETISATION][0], truth.magnetisation);
    ck_assert_double_eq(chain->batch.series[ISING_ORDER_PARAMETER][0], truth.order);
}

static void change_at_random(struct chain *chain, struct rng *rng)
{
    struct settings settings = chain->settings;
    struct error error;
    settings_set(&settings, ISING_TEMP, (union value){.real = (double)rng_below(rng, 5)});
    settings_set(&settings, ISING_G, (union value){.real = (double)rng_below(rng, 3) - 1});
    settings_set(&settings, ISING_FIELD, (union value){.real = (double)rng_below(rng, 3) - 1});
    ck_assert(chain_change(chain, &settings, &error));
}

START_TEST(painting_and_changes_inside_a_step_keep_the_measurements_true)
{
    static const struct size sizes[] = {{2, 2}, {3, 8}, {8, 9}, {16, 7}, {17, 25}, {131, 10}};
    struct rng rng = rng_seeded(1);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const int width = sizes[i].width, height = sizes[i].height;
        struct chain *chain = start(_i, text_of("size=%dx%d start=hot", width, height).chars);
        for (int round = 0; round < 100; round++) {
            make_moves(chain, 1 + (int64_t)rng_below(&rng, width * height));
            const int x = (int)rng_below(&rng, width), y = (int)rng_below(&rng, height);
            ising_paint(chain->state, x, y, round % 2);
            ck_assert_int_eq(lattice_get(ising_spins(chain->state), x, y), round % 2);
            change_at_random(chain, &rng);
            ck_assert_ptr_nonnull(ising_cluster(chain->state));
            finish_step(chain);
            assert_measured_truly(chain);
        }
        chain_destroy(chain);
    }
}

/* Takes away the connected piece around a site, and returns its size. */
static int erase_piece(struct lattice *lattice, int x, int y) // NOLINT(misc-no-recursion)
{
    const struct size size = lattice_size(lattice);
    x = (x + size.width) % size.width;
    y = (y + size.height) % size.height;
    if (!lattice_get(lattice, x, y))
        return 0;
    lattice_set(lattice, x, y, false);
    return 1 + erase_piece(lattice, x + 1, y) + erase_piece(lattice, x - 1, y) +
           erase_piece(lattice, x, y + 1) + erase_piece(lattice, x, y - 1);
}

static int count_pieces(const struct lattice *lattice)
{
    const struct size size = lattice_size(lattice);
    struct lattice *left = lattice_create(size);
    lattice_copy(left, lattice);
    int pieces = 0;
    for (int site = 0; site < size.width * size.height; site++)
        pieces += erase_piece(left, site % size.width, site / size.width) > 0;
    lattice_destroy(left);
    return pieces;
}

START_TEST(a_wolff_cluster_grows_by_one_site_a_move_and_then_flips)
{
    struct chain *chain = start(0, "size=21x19");
    ck_assert_int_eq(count_differences(ising_cluster(chain->state), NULL), 0);
    for (uint64_t step = 0; step < 10; step++) {
        struct lattice *before = copy_spins(chain);
        int size = 0;
        for (make_moves(chain, 1); chain->steps == step; make_moves(chain, 1)) {
            ck_assert_int_eq(count_differences(ising_cluster(chain->state), NULL), ++size);
            ck_assert_int_eq(count_pieces(ising_cluster(chain->state)), 1);
        }
        ck_assert_int_eq(count_differences(ising_cluster(chain->state), NULL), size);
        ck_assert_int_eq(count_differences(ising_spins(chain->state), before), size);
        ck_assert_double_eq(chain->batch.series[ISING_ACTIVITY][0], size / (21.0 * 19));
        lattice_destroy(before);
    }
    chain_destroy(chain);
}

START_TEST(swendsen_wang_shows_its_largest_flipped_cluster)
{
    enum { SIDE = 27 };
    struct chain *chain = start(1, "size=27 temp=1.8");
    int large = 0;
    for (int step = 0; step < 40; step++) {
        struct lattice *before = copy_spins(chain);
        finish_step(chain);
        const struct lattice *shown = ising_cluster(chain->state),
                             *after = ising_spins(chain->state);
        for (int x = 0; x < SIDE; x++)
            for (int y = 0; y < SIDE; y++)
                if (lattice_get(shown, x, y))
                    ck_assert(lattice_get(before, x, y) != lattice_get(after, x, y));
        if (count_differences(before, after) > SIDE * SIDE / 2) {
            ck_assert_int_gt(count_differences(shown, NULL), SIDE * SIDE / 2);
            ck_assert_int_eq(count_pieces(shown), 1);
            large++;
        }
        lattice_destroy(before);
    }
    ck_assert_int_gt(large, 0);
    chain_destroy(chain);
}

SUITE(cluster)
{
    tcase_add_loop_test(tests, agrees_with_the_sums_over_all_states, 0, 2);
    tcase_add_loop_test(tests, agrees_with_kaufman, 0, 2);
    tcase_add_loop_test(tests, is_right_on_thin_and_frustrated_lattices_and_at_the_extremes, 0, 2);
    tcase_add_loop_test(tests, the_mean_cluster_is_the_mean_square_magnetisation, 0, 2);
    tcase_add_test(tests, rare_excitations_have_their_true_rate);
    tcase_add_loop_test(tests, neither_stops_nor_the_instruction_set_change_the_chain, 0, 2);
    tcase_add_loop_test(tests, painting_and_changes_inside_a_step_keep_the_measurements_true, 0, 2);
    tcase_add_test(tests, a_wolff_cluster_grows_by_one_site_a_move_and_then_flips);
    tcase_add_test(tests, swendsen_wang_shows_its_largest_flipped_cluster);
}
