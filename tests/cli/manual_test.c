#include "cli/options.h"

#include "base/memory.h"
#include "model/models.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdlib.h>

#define MANUAL SOURCE_DIR "/man/ergodic.1"

/* The page's one-line displays as a reader sees them. */
static const char *displays(void)
{
    return shell_ok("{ echo .Dd; echo .Dt X 1; echo .Os; echo .Sh X; grep '^[.]Dl ' '%s'; } |"
                    "mandoc -T ascii -O width=1000 | sed -n 's/^ \\{8,\\}//p'",
                    MANUAL);
}

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* They run in order, in one folder, so that one may read what another wrote. */
START_TEST(the_examples_run)
{
    int count = 0;
    for (const char *line = displays(); *line; line += strcspn(line, "\n") + 1) {
        char *command = strndup(line, strcspn(line, "\n"));
        const bool prints = begins(command, "ergodic run ") ||
                            begins(command, "ergodic analyse ") ||
                            begins(command, "ergodic lesson --list") ||
                            begins(command, "parallel ") || begins(command, "awk ");
        if (prints && !strstr(command, "--live")) {
            shell_ok("export HOME=$PWD SLURM_ARRAY_TASK_ID=3; %s", command);
            count++;
        }
        free(command);
    }
    ck_assert_int_ge(count, 10);
}

/* With no terminal, a sound command gets as far as asking for one. */
START_TEST(the_live_examples_are_accepted)
{
    int count = 0;
    for (const char *line = displays(); *line; line += strcspn(line, "\n") + 1) {
        for (const struct model *const *model = models; *model; model++) {
            if (!begins(line, text_of("ergodic %s ", (*model)->name).chars))
                continue;
            const struct output output = shell("%.*s", (int)strcspn(line, "\n"), line);
            assert_contains(output.err, "terminal");
            count++;
        }
    }
    ck_assert_int_ge(count, 3);
}

static void assert_has_entry(const char *manual, const char *option)
{
    ck_assert_msg(strstr(manual, text_of("\n.It Fl -%s ", option).chars) ||
                      strstr(manual, text_of("\n.It Fl -%s\n", option).chars),
                  "the manual has no entry for --%s", option);
}

START_TEST(every_option_and_choice_is_described)
{
    const char *manual = file_read(MANUAL);
    for (const struct option_entry *option = options; option->name; option++)
        assert_has_entry(manual, option->name);
    for (const struct model *const *model = models; *model; model++) {
        const char *section = strstr(manual, text_of("\n.Ss %s\n", (*model)->name).chars);
        ck_assert_msg(section, "the manual has no section on %s", (*model)->name);
        for (size_t i = 0; i < (*model)->parameter_count; i++) {
            assert_has_entry(manual, (*model)->parameters[i].name);
            const struct words choices = words_of_choices(&(*model)->parameters[i]);
            for (size_t j = 0; j < choices.count; j++)
                assert_contains(manual, choices.items[j]);
        }
    }
}

START_TEST(the_limits_are_those_of_the_tables)
{
    for (const struct model *const *model = models; *model; model++) {
        for (size_t i = 0; i < (*model)->parameter_count; i++) {
            const struct parameter *parameter = &(*model)->parameters[i];
            if (parameter->kind == PARAMETER_CHOICE)
                continue;
            const struct text allowed = parameter_allowed(parameter);
            const char *limits = strstr(allowed.chars, "from ") + strlen("from ");
            shell_ok("tr -d '\\\\' <'%s' | grep '^.It Fl.* -%s .*Ta.* %.*s\\>'", MANUAL,
                     parameter->name, (int)strcspn(limits, ","), limits);
        }
    }
}

START_TEST(the_example_lesson_is_a_lesson)
{
    const struct output output = shell(
        "sed -n '/^# Too small/,/^[.]Ed/p' '%s' | sed '$d' >mine; ergodic lesson mine", MANUAL);
    assert_contains(output.err, "terminal");
}

START_TEST(the_pages_are_well_formed)
{
    /* Whether a page that they refer to is installed depends on the machine. */
    const char *complaints =
        shell("cd '%s/man'; mandoc -T lint *.[17] 2>&1 | grep -vE 'not found|mandoc.db'",
              SOURCE_DIR)
            .out;
    ck_assert_str_eq(complaints, "");
}

SUITE(manual)
{
    tcase_add_test(tests, the_examples_run);
    tcase_add_test(tests, the_live_examples_are_accepted);
    tcase_add_test(tests, every_option_and_choice_is_described);
    tcase_add_test(tests, the_limits_are_those_of_the_tables);
    tcase_add_test(tests, the_example_lesson_is_a_lesson);
    tcase_add_test(tests, the_pages_are_well_formed);
}
