#include "base/memory.h"
#include "model/ising/kaufman.h"
#include "model/ising/reference.h"
#include "support/suite.h"

#include <math.h>

struct values {
    double of[MAX_OBSERVABLES];
};

static struct values exact(struct settings settings)
{
    struct values values;
    settings_exact(&settings, values.of);
    return values;
}

static struct values guide(struct settings settings)
{
    struct values values;
    settings_guide(&settings, values.of);
    return values;
}

#define EXACT(...) exact(settings_from(&ising_model, __VA_ARGS__))
#define GUIDE(...) guide(settings_from(&ising_model, __VA_ARGS__))
#define ASSERT_CLOSE(value, truth, share) \
    ck_assert_double_eq_tol(value, truth, fabs((double)(truth)) * (share) + 1e-300)

START_TEST(matches_the_sums_over_all_states)
{
    const struct table *table = table_reference("ising-small.csv");
    for (size_t row = 0; row < table->rows; row++) {
        const struct values values = exact(settings_from_row(&ising_model, table, row, ""));
        for (size_t i = 0; i < SHARED_OBSERVABLES; i++)
            ASSERT_CLOSE(values.of[i], table_number(table, row, shared_observable_names[i]), 1e-8);
    }
}

START_TEST(matches_kaufman_at_every_size)
{
    const struct table *table = table_reference("ising-torus.csv");
    for (size_t row = 0; row < table->rows; row++) {
        const struct values values = exact(settings_from_row(&ising_model, table, row, ""));
        ASSERT_CLOSE(values.of[ISING_ENERGY], table_number(table, row, "energy"), 1e-10);
        ASSERT_CLOSE(values.of[ISING_HEAT_CAPACITY], table_number(table, row, "heat_capacity"),
                     1e-9);
        ck_assert_double_eq(values.of[ISING_MAGNETISATION], 0);
    }
}

/* Both series and the formula between them, with doubled bonds and with seams. */
START_TEST(kaufman_agrees_with_enumeration_at_every_temperature)
{
    static const struct size sizes[] = {{2, 2}, {3, 2}, {2, 7}, {3, 3}, {3, 4}, {5, 3}, {4, 4}};
    static const double temps[] = {1e6, 100, 5, ISING_CRITICAL_TEMP, 1.5, 0.5, 0.32, 0.28, 0.05};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(temps) * 2; i++) {
        const struct size size = sizes[i / 2 % COUNT_OF(sizes)];
        const double temp = temps[i / 2 / COUNT_OF(sizes)];
        const int g = i % 2 ? 1 : -1;
        const struct thermal thermal = kaufman_torus(size, g / temp);
        if (g < 0 && (size.width | size.height) % 2 && temp < 2 && isnan(thermal.energy))
            continue;
        const struct values values =
            EXACT("size=%dx%d g=%d temp=%.17g", size.width, size.height, g, temp);
        ASSERT_CLOSE(thermal.energy, values.of[ISING_ENERGY], 1e-6);
        ASSERT_CLOSE(thermal.heat_capacity, values.of[ISING_HEAT_CAPACITY], 1e-6);
    }
}

/* A. Ferdinand and M. Fisher's expansion: u = -sqrt 2 - 0.6224 / L, c = 0.4945 ln L + 0.1381. */
START_TEST(the_largest_lattice_is_right_at_the_critical_point)
{
    const struct values values = EXACT("size=8192 temp=tc");
    ASSERT_CLOSE((values.of[ISING_ENERGY] + M_SQRT2) * 8192, -0.6224, 1e-4);
    const double slope = 2 / M_PI * pow(log(1 + M_SQRT2), 2);
    ASSERT_CLOSE(values.of[ISING_HEAT_CAPACITY], slope * log(8192) + 0.1381, 1e-4);
}

START_TEST(the_extremes_of_temperature_keep_their_digits)
{
    struct values values = EXACT("size=8192 temp=0.05");
    ASSERT_CLOSE(values.of[ISING_HEAT_CAPACITY], 64 * 400 * exp(-160), 1e-9);
    values = EXACT("size=8192 temp=1e6 g=-1e-100");
    ASSERT_CLOSE(values.of[ISING_ENERGY], -2e-206, 1e-9);
    ASSERT_CLOSE(values.of[ISING_HEAT_CAPACITY], 2e-212, 1e-9);
    values = EXACT("size=8192 temp=1e-300 g=1000");
    ck_assert_double_eq(values.of[ISING_ENERGY], -2000);
    ck_assert_double_eq(values.of[ISING_HEAT_CAPACITY], 0);
}

START_TEST(free_spins_follow_the_central_limit)
{
    const double sites = 8192.0 * 8192;
    struct values values = EXACT("size=8192 g=0 temp=2");
    ASSERT_CLOSE(values.of[ISING_ORDER_PARAMETER], sqrt(M_2_PI / sites), 1e-7);
    ASSERT_CLOSE(values.of[ISING_SUSCEPTIBILITY], (1 - M_2_PI) / 2, 1e-7);
    ASSERT_CLOSE(values.of[ISING_BINDER], 2 / (3 * sites), 1e-4);
    values = EXACT("size=8192 g=0 temp=2 field=-1");
    ASSERT_CLOSE(values.of[ISING_ORDER_PARAMETER], tanh(0.5), 1e-10);
    ASSERT_CLOSE(values.of[ISING_SUSCEPTIBILITY], 0.5 / pow(cosh(0.5), 2), 1e-9);
    ASSERT_CLOSE(values.of[ISING_HEAT_CAPACITY], 0.25 / pow(cosh(0.5), 2), 1e-9);
    values = EXACT("size=32 g=0 temp=0.01 field=1");
    ASSERT_CLOSE(values.of[ISING_HEAT_CAPACITY], 1e4 / pow(cosh(100), 2), 1e-9);
}

START_TEST(ground_states_are_those_that_enumeration_finds)
{
    static const char *const cases[] = {"g=1",           "g=1 field=-0.5",  "g=-1",
                                        "g=-1 field=3",  "g=-1 field=5",    "g=-1 field=-5",
                                        "g=0 field=0.2", "g=-0.1 field=0.4"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct values small = EXACT("temp=0 size=4 %s", cases[i]);
        const struct values large = EXACT("temp=0 size=32 %s", cases[i]);
        const bool degenerate = i == COUNT_OF(cases) - 1;
        for (size_t which = 0; which < SHARED_OBSERVABLES; which++)
            if (isnan(small.of[which]) || (degenerate && which != ISING_ENERGY))
                ck_assert_double_nan(large.of[which]);
            else
                ck_assert_double_eq_tol(large.of[which], small.of[which], 1e-12);
        ck_assert_double_nan(small.of[ISING_HEAT_CAPACITY]);
    }
    ASSERT_CLOSE(EXACT("temp=0 g=-1 size=5x3").of[ISING_ENERGY], -2 + 2. / 5 + 2. / 3, 1e-12);
    ASSERT_CLOSE(EXACT("temp=0 g=-1 size=5x7").of[ISING_ENERGY], -2 + 2. / 5 + 2. / 7, 1e-12);
}

START_TEST(what_is_not_known_is_not_claimed)
{
    for (size_t i = 0; i < SHARED_OBSERVABLES; i++) {
        ck_assert_double_nan(EXACT("field=0.1").of[i]);
        ck_assert_double_nan(GUIDE("field=0.1").of[i]);
    }
    ck_assert_double_nan(EXACT("g=-1 size=33 temp=1").of[ISING_ENERGY]);
    ck_assert_double_nan(EXACT("size=32").of[ISING_ORDER_PARAMETER]);
}

START_TEST(the_guide_is_the_limit_of_large_lattices)
{
    static const double temps[] = {0.1, 0.9, 1.1, 2.2, 2.35, 9, 11, 1e6};
    for (size_t i = 0; i < COUNT_OF(temps); i++) {
        const struct values plane = GUIDE("g=-1 temp=%g", temps[i]);
        const struct values torus = EXACT("size=1024 temp=%g", temps[i]);
        ASSERT_CLOSE(plane.of[ISING_ENERGY], torus.of[ISING_ENERGY], 1e-8);
        ASSERT_CLOSE(plane.of[ISING_HEAT_CAPACITY], torus.of[ISING_HEAT_CAPACITY], 1e-8);
    }
    const struct values critical = GUIDE("temp=tc");
    ASSERT_CLOSE(critical.of[ISING_ENERGY], -M_SQRT2, 1e-12);
    ck_assert_double_nan(critical.of[ISING_HEAT_CAPACITY]);
    ck_assert_double_eq(critical.of[ISING_ORDER_PARAMETER], 0);
    ck_assert_double_eq(GUIDE("temp=0").of[ISING_ORDER_PARAMETER], 1);
    ASSERT_CLOSE(GUIDE("temp=1.5 size=4").of[ISING_ORDER_PARAMETER],
                 EXACT("temp=1.5 size=4").of[ISING_ORDER_PARAMETER], 1e-3);
}

SUITE(exact)
{
    tcase_add_test(tests, matches_the_sums_over_all_states);
    tcase_add_test(tests, matches_kaufman_at_every_size);
    tcase_add_test(tests, kaufman_agrees_with_enumeration_at_every_temperature);
    tcase_add_test(tests, the_largest_lattice_is_right_at_the_critical_point);
    tcase_add_test(tests, the_extremes_of_temperature_keep_their_digits);
    tcase_add_test(tests, free_spins_follow_the_central_limit);
    tcase_add_test(tests, ground_states_are_those_that_enumeration_finds);
    tcase_add_test(tests, what_is_not_known_is_not_claimed);
    tcase_add_test(tests, the_guide_is_the_limit_of_large_lattices);
}
