/* Each test file ends with one SUITE, which the runner finds by itself:
 *
 *     SUITE(rng)
 *     {
 *         tcase_add_test(tests, matches_the_published_sequence);
 *     }
 *
 * CK_RUN_SUITE=rng tests/run-tests runs that one alone. */
#ifndef SUPPORT_SUITE_H
#define SUPPORT_SUITE_H

#include <check.h>

#undef fail /* Check's deprecated macro would hide our function */

void suite_register(const char *name, void (*fill)(TCase *tests));

#define SUITE(name)                                               \
    static void fill_suite(TCase *tests);                         \
    __attribute__((constructor)) static void register_suite(void) \
    {                                                             \
        suite_register(#name, fill_suite);                        \
    }                                                             \
    static void fill_suite(TCase *tests)

/* Chance alone goes beyond this many errors once in 150,000 comparisons. */
#define TOLERATED_ERRORS 4.5

#endif
