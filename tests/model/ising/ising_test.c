#include "base/memory.h"
#include "model/ising/plain.h"
#include "support/simulate.h"
#include "support/suite.h"
#include "support/table.h"

#include <math.h>
#include <string.h>

static const char *const methods[] = {
    "algorithm=metropolis order=checkerboard", "algorithm=heatbath order=checkerboard",
    "algorithm=metropolis order=typewriter",   "algorithm=heatbath order=typewriter",
    "algorithm=metropolis order=random",       "algorithm=heatbath order=random",
};

static struct settings settings_of_row(const struct table *table, size_t row, const char *more)
{
    return settings_from(&ising_model, "size=%sx%s g=%s temp=%s %s",
                         table_text(table, row, "width"), table_text(table, row, "height"),
                         table_text(table, row, "g"), table_text(table, row, "temp"), more);
}

static size_t torus_row(const struct table *table, int width, double temp)
{
    size_t row = 0;
    while (table_number(table, row, "width") != width ||
           fabs(table_number(table, row, "temp") - temp) > 1e-6)
        row++;
    return row;
}

static void assert_agrees_with_row(struct chain *chain, const struct table *table, size_t row,
                                   const char *observable)
{
    assert_agrees(chain, observable, table_number(table, row, observable), 1e-8);
}

START_TEST(small_lattices_match_the_sum_over_states)
{
    static const char *const starts[] = {"cold", "hot", "stripes", "droplet"};
    static const char *const names[] = {"energy", "order", "heat_capacity", "susceptibility",
                                        "binder"};
    const struct table *table = table_reference("ising-small.csv");
    for (size_t row = 0; row < table->rows; row++) {
        const struct text more = text_of("field=%s start=%s %s", table_text(table, row, "field"),
                                         starts[row % 4], methods[_i]);
        struct chain *chain = simulate(settings_of_row(table, row, more.chars), row, 30000);
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_agrees_with_row(chain, table, row, names[i]);
        /* Colder, the sign of a ferromagnet changes too seldom. */
        if (table_number(table, row, "temp") > 2 || table_number(table, row, "g") <= 0)
            assert_agrees_with_row(chain, table, row, "magnetisation");
        chain_destroy(chain);
    }
}

/* About the same work for each, and more at T_c, where the error of a variance needs hundreds of
 * tau to be symmetrical; or 0 where that would be too few sweeps to judge by. */
static uint64_t sweeps_for(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    const double sweeps = fmin(3e7 / ising_model.step_nanoseconds(settings), 30000);
    const double reduced = system.temp / ising_model.landmark(settings, ISING_TEMP);
    const double slowness = fabs(reduced - 1) < 0.01 ? system.size.width / 4.0 : 1;
    return reduced > 0.5 && sweeps >= 2000 * slowness ? (uint64_t)(sweeps * slowness) : 0;
}

START_TEST(tori_match_kaufman)
{
    const struct table *table = table_reference("ising-torus.csv");
    int tested = 0;
    for (size_t row = 0; row < table->rows; row++) {
        const struct settings settings = settings_of_row(table, row, methods[_i]);
        if (!sweeps_for(&settings))
            continue;
        struct chain *chain = simulate(settings, row, sweeps_for(&settings));
        assert_agrees_with_row(chain, table, row, "energy");
        assert_agrees_with_row(chain, table, row, "heat_capacity");
        chain_destroy(chain);
        tested++;
    }
    ck_assert_int_ge(tested, 20);
}

START_TEST(large_and_cold_tori_match_kaufman)
{
    static const struct {
        int width;
        double temp;
        uint64_t sweeps;
    } runs[] = {{32, 0.6, 300000}, {256, 0.6, 5000}, {256, 2, 5000}, {256, 2.5, 5000}};
    const struct table *table = table_reference("ising-torus.csv");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const size_t row = torus_row(table, runs[i].width, runs[i].temp);
        struct chain *chain = simulate(settings_of_row(table, row, methods[_i]), i, runs[i].sweeps);
        assert_agrees_with_row(chain, table, row, "energy");
        assert_agrees_with_row(chain, table, row, "heat_capacity");
        chain_destroy(chain);
    }
}

/* Without passing sites over, Metropolis in a fixed order gets each of these wrong. */
START_TEST(nothing_cycles_for_ever)
{
    struct chain *chain =
        simulate(settings_from(&ising_model, "size=2 temp=2.4 %s", methods[_i]), 1, 400000);
    assert_agrees(chain, "energy", -1.643567, 1e-6);
    chain_destroy(chain);

    const struct table *table = table_reference("ising-torus.csv");
    const size_t row = torus_row(table, 16, 3);
    const struct text more = text_of("start=stripes %s", methods[_i]);
    chain = simulate(settings_of_row(table, row, more.chars), 2, 10000);
    assert_agrees_with_row(chain, table, row, "energy");
    chain_destroy(chain);

    /* The mean of |m| for four free spins. */
    chain = simulate(settings_from(&ising_model, "size=2 g=0 %s", methods[_i]), 3, 20000);
    assert_agrees(chain, "order", 0.375, 0);
    chain_destroy(chain);
}

static double exact_acceptance(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    const int sites = (int)system_sites(&system);
    bool up[9];
    const struct plain plain = {system.size, up};
    double weights = 0, accepted = 0;
    for (int state = 0; state < 1 << sites; state++) {
        for (int site = 0; site < sites; site++)
            up[site] = state >> site & 1;
        const double weight = exp(-plain_energy(plain, &system) / system.temp);
        weights += weight;
        accepted += weight * plain_flip_chance(&system, settings->values[ISING_ALGORITHM].integer,
                                               up[0], plain_up_neighbours(plain, 0, 0));
    }
    return accepted / weights;
}

START_TEST(acceptance_is_unbiased_where_many_sites_are_passed_over)
{
    static const char *const systems[] = {"size=2 g=0.02 field=0.5 temp=1", "size=2 temp=8",
                                          "size=3x2 g=-1 field=1 temp=20", "size=2 g=0"};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        const struct settings settings =
            settings_from(&ising_model, "%s %s", systems[i], methods[_i]);
        struct chain *chain = simulate(settings, i, 100000);
        assert_agrees(chain, "acceptance", exact_acceptance(&settings), 0);
        chain_destroy(chain);
    }
}

START_TEST(extremes_are_right)
{
    static const struct {
        const char *system, *observable;
        double truth;
    } cases[] = {
        {"temp=0 field=0.5", "energy", -2.5},
        {"temp=0 g=-1", "order", 1},
        {"temp=0 g=-1 field=-5", "magnetisation", -1},
        {"temp=0 g=0 size=2", "order", 0.375},
        {"temp=1e-300 g=1000 field=-1000", "energy", -3000},
        {"temp=5e-324 g=-1000", "acceptance", 0},
        {"temp=1e-300 g=0 field=1e-300", "magnetisation", 0.76159415595576},
        {"temp=1e6 g=1e-300 size=2", "order", 0.375},
        {"temp=1e6 g=0 field=1000", "magnetisation", 0.001},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct chain *chain = simulate(
            settings_from(&ising_model, "size=10 %s %s", cases[i].system, methods[_i]), i, 5000);
        assert_agrees(chain, cases[i].observable, cases[i].truth, 0);
        if (chain->settings.values[ISING_TEMP].real == 0)
            ck_assert(isnan(estimate_named(chain, "heat_capacity").value));
        chain_destroy(chain);
    }
}

static struct chain *fresh_chain(const char *words, const char *method)
{
    return simulate(settings_from(&ising_model, "%s %s", words, method), 9, 0);
}

static void make_moves(struct chain *chain, int64_t moves)
{
    struct error error;
    if (!chain_move(chain, &moves, &error))
        ck_abort_msg("%s", error.message);
}

static void finish_step(struct chain *chain)
{
    struct error error;
    ck_assert(chain_run(chain, chain->steps + 1, INFINITY, &error));
}

static void change_to(struct chain *chain, size_t parameter, const char *text)
{
    struct error error;
    struct settings settings = chain->settings;
    ck_assert(settings_parse(&settings, parameter, text, &error));
    ck_assert(chain_can_change(chain, &settings) && chain_change(chain, &settings, &error));
}

static void assert_measured_the_lattice(struct chain *chain)
{
    const struct ising_system system = system_from(&chain->settings);
    const struct plain plain = plain_from(ising_spins(chain->state));
    ck_assert_double_eq_tol(chain->batch.series[ISING_ENERGY][chain->batch.count - 1],
                            plain_energy(plain, &system) / (double)system_sites(&system), 1e-12);
    plain_free(plain);
}

START_TEST(a_move_tells_what_it_did)
{
    struct chain *chain = fresh_chain("size=5x7 temp=8 field=0.5 start=hot", methods[_i]);
    const struct ising_system system = system_from(&chain->settings);
    const enum ising_algorithm algorithm = chain->settings.values[ISING_ALGORITHM].integer;
    const struct plain plain = plain_from(ising_spins(chain->state));
    int outcomes[3] = {0}, visits[5 * 7] = {0};
    ck_assert_ptr_null(ising_last_attempt(chain->state));
    for (int move = 0; move < 20 * 5 * 7; move++) {
        make_moves(chain, 1);
        const struct ising_attempt *attempt = ising_last_attempt(chain->state);
        bool *up = plain_site(plain, attempt->x, attempt->y);
        const int neighbours = plain_up_neighbours(plain, attempt->x, attempt->y);
        ck_assert_double_eq_tol(attempt->probability,
                                plain_flip_chance(&system, algorithm, *up, neighbours), 1e-15);
        const double energy = plain_energy(plain, &system);
        *up = !*up;
        ck_assert(attempt->energy_change == plain_energy(plain, &system) - energy);
        *up ^= attempt->outcome != ATTEMPT_FLIPPED;
        assert_same_spins(ising_spins(chain->state), plain);
        outcomes[attempt->outcome]++;
        visits[up - plain.up]++;
    }
    ck_assert_int_eq(chain->steps, 20);
    ck_assert(outcomes[ATTEMPT_FLIPPED] > 0 && outcomes[ATTEMPT_KEPT] > 0);
    ck_assert_int_eq(outcomes[ATTEMPT_PASSED_OVER] > 0, algorithm == ISING_METROPOLIS);
    for (size_t site = 0; site < COUNT_OF(visits); site++)
        ck_assert(strstr(methods[_i], "random") ? visits[site] > 0 : visits[site] == 20);
    finish_step(chain);
    ck_assert_ptr_null(ising_last_attempt(chain->state));
    plain_free(plain);
    chain_destroy(chain);
}

START_TEST(single_moves_mix_with_sweeps)
{
    const struct table *table = table_reference("ising-torus.csv");
    const size_t row = torus_row(table, 33, 3);
    struct chain *chain = simulate(settings_of_row(table, row, methods[_i]), 4, 0);
    struct rng rng = rng_seeded(5);
    while (chain->steps < 3000)
        make_moves(chain, rng_below(&rng, 4) ? 1 : (int64_t)rng_below(&rng, 200) + 1);
    assert_measured_the_lattice(chain);
    assert_agrees_with_row(chain, table, row, "energy");
    chain_destroy(chain);
}

START_TEST(painting_and_changing_inside_a_step_keep_the_measurements_true)
{
    static const char *const algorithms[] = {"metropolis", "heatbath", "wolff", "swendsen-wang"};
    static const char *const orders[] = {"checkerboard", "typewriter", "random"};
    struct chain *chain = fresh_chain("field=0.25 start=hot", _i ? "size=67x35" : "size=66x36");
    struct rng rng = rng_seeded(6);
    for (int round = 0; round < 100; round++) {
        make_moves(chain, 1 + (int64_t)rng_below(&rng, 2000));
        const int x = (int)rng_below(&rng, 66), y = (int)rng_below(&rng, 35);
        ising_paint(chain->state, x, y, round % 2);
        ising_paint(chain->state, -1, 1000, true);
        const struct plain plain = plain_from(ising_spins(chain->state));
        ck_assert_int_eq(*plain_site(plain, x, y), round % 2);
        change_to(chain, ISING_ALGORITHM, algorithms[rng_below(&rng, 4)]);
        change_to(chain, ISING_ORDER, orders[rng_below(&rng, 3)]);
        change_to(chain, ISING_G, rng_below(&rng, 2) ? "1" : "-0.5");
        assert_same_spins(ising_spins(chain->state), plain);
        plain_free(plain);
        finish_step(chain);
        assert_measured_the_lattice(chain);
    }
    chain_destroy(chain);
}

START_TEST(a_change_holds_from_the_next_site)
{
    struct chain *chain = fresh_chain("size=128 temp=0", methods[_i]);
    make_moves(chain, 128 * 96);
    ck_assert_int_eq(chain->steps, 0);
    change_to(chain, ISING_FIELD, "-100");
    finish_step(chain);
    /* A quarter of the sweep was left. Random order tries some sites twice. */
    const double down = strstr(methods[_i], "random") ? 1 - exp(-0.25) : 0.25;
    ck_assert_double_eq_tol(chain->batch.series[ISING_MAGNETISATION][0], 1 - 2 * down, 0.012);
    chain_destroy(chain);
}

START_TEST(defaults_and_landmark)
{
    const struct settings live = settings_default(&ising_model, USE_LIVE);
    const struct settings run = settings_default(&ising_model, USE_RUN);
    ck_assert_int_eq(strcmp(settings_format(&live, ISING_START).chars, "hot"), 0);
    ck_assert_int_eq(strcmp(settings_format(&run, ISING_START).chars, "cold"), 0);
    ck_assert(settings_applies(&run, ISING_ORDER));

    const struct settings other = settings_from(&ising_model, "g=-2 temp=tc algorithm=wolff");
    ck_assert_double_eq_tol(other.values[ISING_TEMP].real, 4 / log(1 + sqrt(2)), 1e-14);
    ck_assert(!settings_applies(&other, ISING_ORDER));
}

SUITE(ising)
{
    const int count = COUNT_OF(methods);
    tcase_add_loop_test(tests, small_lattices_match_the_sum_over_states, 0, count);
    tcase_add_loop_test(tests, tori_match_kaufman, 0, count);
    tcase_add_loop_test(tests, large_and_cold_tori_match_kaufman, 0, 2);
    tcase_add_loop_test(tests, nothing_cycles_for_ever, 0, count);
    tcase_add_loop_test(tests, acceptance_is_unbiased_where_many_sites_are_passed_over, 0, count);
    tcase_add_loop_test(tests, extremes_are_right, 0, count);
    tcase_add_loop_test(tests, a_move_tells_what_it_did, 0, count);
    tcase_add_loop_test(tests, single_moves_mix_with_sweeps, 0, count);
    tcase_add_loop_test(tests, painting_and_changing_inside_a_step_keep_the_measurements_true, 0,
                        2);
    tcase_add_loop_test(tests, a_change_holds_from_the_next_site, 0, count);
    tcase_add_test(tests, defaults_and_landmark);
}
