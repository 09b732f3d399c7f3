#include "stats/rng.h"

#include "base/memory.h"
#include "stats/diagnostics.h"
#include "support/suite.h"

enum { DRAWS = 100000, CLASSES = 21 };

START_TEST(matches_the_published_sequence)
{
    static const uint64_t expected[] = {41943041,
                                        58720359,
                                        3588806011781223,
                                        3591011842654386,
                                        9228616714210784205u,
                                        9973669472204895162u};
    struct rng rng = {{1, 2, 3, 4}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_uint_eq(rng_next(&rng), expected[i]);
}

START_TEST(is_seeded_by_split_mix)
{
    const struct rng rng = rng_seeded(1234567);
    ck_assert_uint_eq(rng.state[0], 6457827717110365317u);
    ck_assert_uint_eq(rng.state[1], 3203168211198807973u);
    ck_assert_uint_eq(rng.state[2], 9817491932198370423u);
    ck_assert_uint_eq(rng.state[3], 4593380528125082431u);
}

START_TEST(neighbouring_keys_and_labels_give_unrelated_streams)
{
    uint64_t counts[CLASSES * CLASSES] = {0};
    for (uint64_t i = 0; i < DRAWS; i++) {
        struct rng first = rng_seeded(rng_derive(i, i + 1)),
                   second = rng_seeded(rng_derive(i + 1, i));
        counts[CLASSES * rng_below(&first, CLASSES) + rng_below(&second, CLASSES)]++;
    }
    ck_assert_double_gt(chi_squared_uniform(counts, COUNT_OF(counts)).p_value, 1e-5);
}

SUITE(rng)
{
    tcase_add_test(tests, matches_the_published_sequence);
    tcase_add_test(tests, is_seeded_by_split_mix);
    tcase_add_test(tests, neighbouring_keys_and_labels_give_unrelated_streams);
}
