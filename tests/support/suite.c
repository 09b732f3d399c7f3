#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

/* Only a guard against hanging: it must hold under sanitizers on a busy machine. */
enum { TIMEOUT_SECONDS = 300 };

static SRunner *runner;

void suite_register(const char *name, void (*fill)(TCase *tests))
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    fill(tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    if (!runner)
        runner = srunner_create(NULL);
    srunner_add_suite(runner, suite);
}

int main(void)
{
    /* Commands in tests say `ergodic`, as users do. */
    static char path[8192];
    snprintf(path, sizeof path, "%s:%s", BUILD_DIR, getenv("PATH"));
    setenv("PATH", path, 1);

    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
