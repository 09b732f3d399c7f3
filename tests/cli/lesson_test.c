#include "cli/lesson.h"

#include "base/memory.h"
#include "cli/syllabus.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdlib.h>

/* "TITLE|PROSE|COMMAND|PROSE|COMMAND", with every seed 1. */
static struct text summary_of(const char *text)
{
    struct lesson lesson;
    struct error error;
    if (!lesson_parse(&lesson, "week/03-mine.txt", text, strlen(text), &error))
        ck_abort_msg("%s", error.message);
    ck_assert_str_eq(lesson.name, "mine");
    struct text summary = text_of("%s", lesson.title);
    for (size_t i = 0; i < lesson.step_count; i++) {
        lesson.steps[i].setup.grid.seeds[0] = 1;
        char *command = setup_command(&lesson.steps[i].setup);
        text_append(&summary, "|%s|%s", lesson.steps[i].prose, command);
        free(command);
    }
    lesson_free(&lesson);
    return summary;
}

/* Format 1, which every release must open. */
static const char *const spellings[] = {
    "# Cold\n\nOne two\nthree.\n\nFour.\n\nergodic ising --g -1 --size 4x6\n\nFive.\nergodic "
    "walk\n",
    "\n#Cold\nOne two three.\n\n\n  Four.\n    $ ergodic --g=-1 --size 4x6\nFive.\n\tergodic walk",
    "\ufeff# Cold\r\n\r\nOne two\r\nthree.\r\n\r\nFour.\r\nergodic --g -1 --size 4x6\r\nFive.\r\n"
    "ergodic walk\r\n\r\n",
    "# Cold\rOne\ttwo  three. \r \rFour.\rergodic\t--g\t'-1' --size \"4x6\" \rFive.\rergodic "
    "walk\r",
    "# Cold\nOne two three.\n\nFour.\nErgodic ising –g\u00a0−1 —size “4×6”\nFive.\nErgodic walk\n",
    "# Cold\nOne two three.\n\nFour.\nergodic ising \u2011\u2011g –1 --size ‘4x6’\nFive.\nergodic "
    "walk\n",
};

START_TEST(every_spelling_gives_the_same_lesson)
{
    const struct text summary = summary_of(spellings[_i]);
    ck_assert_str_eq(summary.chars, "Cold|One two three.\nFour.|ergodic ising --g -1 --size 4x6 "
                                    "--seed 1|Five.|ergodic walk --seed 1");
}

static const char *const prose[] = {
    "ergodic theory says why.",
    "ergodic runs the chain for you",
    "ergodic — that is, it goes everywhere",
    "ergodic -- or nearly",
    "ergodic walk.",
    "ergodic.",
    "Ergodic",
    "Ergodic walk on a line",
    "ergodicity needs --order random",
    "$ is not a prompt here, and “quotes” stay",
};

START_TEST(prose_may_begin_with_the_name)
{
    const struct text summary = summary_of(text_of("%s\nergodic\n", prose[_i]).chars);
    const struct text expected = text_of("mine|%s|ergodic ising --seed 1", prose[_i]);
    ck_assert_str_eq(summary.chars, expected.chars);
}

START_TEST(prose_cannot_steer_the_terminal)
{
    const struct text summary = summary_of("# \033[2J\n\033]0;x\a\n# Later\nergodic walk");
    ck_assert_str_eq(summary.chars, "?[2J|?]0;x? # Later|ergodic walk --seed 1");
}

static const char *const faults[][2] = {
    {"", "line 1: there are no steps"},
    {"# Title\nJust\nprose.\n", "line 2: no command follows"},
    {"A\nergodic walk\n\nB\nC\n", "line 4: no command follows"},
    {"A\r\n\r\nergodic wlak\r\n", "line 3: 'wlak' is not a model"},
    {"A\nergodic isign --temp 2\n", "did you mean ising?"},
    {"A\nergodc ising --temp 2\nergodic walk", "line 2: a command begins with ergodic"},
    {"A\n./ergodic --temp 2\nergodic walk", "line 2: a command begins with ergodic"},
    {"A\nergodic ising temp 2\n", "line 2: unexpected 'temp'"},
    {"A\n$ ergodic whatever it is\n", "line 2: 'whatever' is not"},
    {"A\nergodic --temp -1\n", "line 2: --temp takes"},
    {"A\nergodic --series out.csv\n", "line 2: --series writes files"},
    {"A\nergodic --plot=here\n", "line 2: --plot writes files"},
    {"A\nergodic run ising\n", "line 2: a step can only open a live scene"},
    {"A\nergodic study here\n", "line 2: a step can only open a live scene"},
    {"A\nergodic --help\n", "line 2: a step can only open a live scene"},
    {"A\nergodic --ascii\n", "line 2: --ascii cannot be set for one step"},
    {"A\nergodic walk --delta $(id)\n", "not '$(id)'"},
    {"A\ncaf\xe9\nergodic walk\n", "line 2: this is not UTF-8"},
    {"\xff\xfe#", "line 1: this is not UTF-8"},
};

START_TEST(faults_name_their_line)
{
    struct lesson lesson;
    struct error error;
    ck_assert(!lesson_parse(&lesson, "mine", faults[_i][0], strlen(faults[_i][0]), &error));
    assert_contains(error.message, faults[_i][1]);
    ck_assert_int_eq(error.fault, FAULT_INPUT);
}

START_TEST(the_list_has_every_shipped_lesson)
{
    const char *listed = shell_ok("ergodic lesson --list | cut -d ' ' -f 1");
    const char *shipped = shell_ok(
        "cd '%s/src/lessons' && ls *.lesson | sed 's/^[0-9]*-//; s/.lesson$//'", SOURCE_DIR);
    ck_assert_str_eq(listed, shipped);
}

START_TEST(a_file_joins_the_syllabus)
{
    file_write("mine.txt", "# Mine\nLook.\nergodic cftp\n");
    struct syllabus syllabus;
    struct error error;
    ck_assert(syllabus_load(&syllabus, &error));
    const size_t shipped = syllabus.count;
    ck_assert_ptr_eq(syllabus_choose(&syllabus, "thermalisation", &error), syllabus.lessons);
    ck_assert(syllabus_choose(&syllabus, "mine.txt", &error));
    ck_assert_str_eq(syllabus.lessons[shipped].title, "Mine");

    static const char *const unreadable[][2] = {{"thermalization", "did you mean thermalisation?"},
                                                {".", "cannot read '.'"},
                                                {"/dev/zero", "too long"}};
    for (size_t i = 0; i < COUNT_OF(unreadable); i++) {
        ck_assert(!syllabus_choose(&syllabus, unreadable[i][0], &error));
        assert_contains(error.message, unreadable[i][1]);
    }
    syllabus_free(&syllabus);
}

SUITE(lesson)
{
    tcase_add_loop_test(tests, every_spelling_gives_the_same_lesson, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, prose_may_begin_with_the_name, 0, COUNT_OF(prose));
    tcase_add_test(tests, prose_cannot_steer_the_terminal);
    tcase_add_loop_test(tests, faults_name_their_line, 0, COUNT_OF(faults));
    tcase_add_test(tests, the_list_has_every_shipped_lesson);
    tcase_add_test(tests, a_file_joins_the_syllabus);
}
