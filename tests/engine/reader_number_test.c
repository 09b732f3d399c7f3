#include "base/memory.h"
#include "base/text.h"
#include "engine/reader/number.h"
#include "support/suite.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <string.h>

static struct number read_text(const char *text)
{
    return number_read((struct field){text, strlen(text)});
}

static bool agrees_with_strtod(const char *text)
{
    const struct number number = read_text(text);
    return number.token == TOKEN_NUMBER && number.value == strtod(text, NULL);
}

START_TEST(rounds_as_strtod_does)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < 100000; i++) {
        const double fraction = gsl_rng_uniform(rng) + ldexp(gsl_rng_uniform(rng), -32) - 0.5;
        const double value = fraction * pow(10, i % 2 ? i % 21 - 10 : i % 601 - 300);
        /* The middle of two doubles is where a short cut would go wrong. */
        const long double middle = ((long double)value + nextafter(value, 0)) / 2;
        const struct text texts[] = {text_of("%.*g", 1 + i % 25, value),
                                     text_of("%.*f", i % 25, fraction), text_of("%.18Le", middle)};
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            if (!agrees_with_strtod(texts[j].chars))
                ck_abort_msg("misread %s", texts[j].chars);
    }
    gsl_rng_free(rng);
}

START_TEST(reads_the_extremes)
{
    static const char *const texts[] = {
        "9007199254740993",       "18446744073709551616", "4.9e-324", "1e-400",
        "1.7976931348623157e308", "0e99999999999999",     "1e23"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(agrees_with_strtod(texts[i]), "misread %s", texts[i]);
    ck_assert(agrees_with_strtod(text_of("%.200f", 1e-150).chars));
}

START_TEST(takes_no_word_for_a_number)
{
    static const char *const words[] = {
        "-",          ".",     "e5",    "1e", "1e+", "1,",      "--1",   "2024-01-02",
        "01.02.2024", "12:30", "1-100", "5%", "1 2", "1.0-2.0", "0x1p3", "information"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        ck_assert_msg(read_text(words[i]).token == TOKEN_WORD, "%s is no word", words[i]);
}

SUITE(reader_number)
{
    tcase_add_test(tests, rounds_as_strtod_does);
    tcase_add_test(tests, reads_the_extremes);
    tcase_add_test(tests, takes_no_word_for_a_number);
}
