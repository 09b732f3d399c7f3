#include "base/decimal.h"

#include "base/memory.h"
#include "base/text.h"
#include "stats/rng.h"
#include "support/suite.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static struct text written(double number)
{
    struct text text;
    *decimal_write(text.chars, number) = '\0';
    return text;
}

static void assert_reads_back(double number)
{
    if (strtod(written(number).chars, NULL) != number)
        ck_abort_msg("%.17g became %s", number, written(number).chars);
}

START_TEST(short_numbers_stay_short)
{
    static const char *const texts[] = {"0",   "1",       "-1",          "4096",         "0.1",
                                        "0.5", "0.00001", "-1.80078125", "99999999999.9"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const struct text text = written(strtod(texts[i], NULL));
        ck_assert_str_eq(text.chars, texts[i]);
    }
}

START_TEST(random_numbers_read_back)
{
    struct rng rng = rng_seeded(1);
    for (int i = 0; i < 300000; i++)
        assert_reads_back(ldexp(2 * rng_uniform(&rng) - 1, (int)rng_below(&rng, 90) - 30));
}

START_TEST(neighbours_of_powers_read_back)
{
    for (int power = -60; power <= 60; power++) {
        const double centres[] = {ldexp(1, power), pow(10, power)};
        for (size_t i = 0; i < COUNT_OF(centres); i++)
            for (int offset = -8; offset <= 8; offset++)
                assert_reads_back(centres[i] * (1 + offset * DBL_EPSILON / 2));
    }
    assert_reads_back(-DBL_MAX);
    assert_reads_back(DBL_TRUE_MIN);
    assert_reads_back(INFINITY);
}

SUITE(decimal)
{
    tcase_add_test(tests, short_numbers_stay_short);
    tcase_add_test(tests, random_numbers_read_back);
    tcase_add_test(tests, neighbours_of_powers_read_back);
}
