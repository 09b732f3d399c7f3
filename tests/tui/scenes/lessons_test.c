#include "support/suite.h"

#include "cli/syllabus.h"
#include "support/tmux.h"

/* The last word of a step's prose, which shows that none of it was cut off. */
static const char *last_word(const char *prose)
{
    const char *space = strrchr(prose, ' ');
    return space ? space + 1 : prose;
}

START_TEST(every_step_of_every_lesson_opens_and_fits)
{
    struct syllabus syllabus;
    struct error error;
    ck_assert_msg(syllabus_load(&syllabus, &error), "%s", error.message);
    ck_assert_uint_ge(syllabus.count, 10);
    tmux_start(80, 24, "ergodic lesson");
    for (const struct lesson *lesson = syllabus.lessons; lesson < syllabus.lessons + syllabus.count;
         lesson++) {
        tmux_wait_for("Guided lessons");
        tmux_keys("Enter");
        for (size_t step = 0; step < lesson->step_count; step++) {
            tmux_wait_for(text_of("%zu/%zu %s", step + 1, lesson->step_count, lesson->title).chars);
            tmux_wait_for(text_of("%s ", last_word(lesson->steps[step].prose)).chars);
            tmux_wait_for_match("binning|against|rising|histogram of|autocorrelation");
            tmux_keys("n");
        }
    }
    tmux_wait_for("That was the last step");
    tmux_quit();
    syllabus_free(&syllabus);
}

START_TEST(a_teachers_lesson_turns_both_ways_and_its_controls_work)
{
    file_write("mine",
               "# Mine\r\n\r\nFirst words.\r\n- a point\r\n\r\nergodic ising --temp 3\r\n\r\n"
               "Second words.\r\n\r\nergodic walk --delta 2\r\n");
    tmux_start(80, 24, "ergodic lesson mine");
    tmux_wait_for("First words.");
    tmux_wait_for("│ - a point");
    tmux_keys("Enter");
    tmux_type("5\r");
    tmux_wait_for_match("▸ T .* 5\\.000");
    tmux_keys("NPage");
    assert_contains(tmux_wait_for("Second words."), "δ");
    tmux_keys("p");
    tmux_wait_for_match("▸ T .* 3\\.000");
    tmux_keys("Escape");
    tmux_wait_for("Guided lessons");
    tmux_quit();
}

SUITE(lessons_scene)
{
    tcase_add_test(tests, every_step_of_every_lesson_opens_and_fits);
    tcase_add_test(tests, a_teachers_lesson_turns_both_ways_and_its_controls_work);
}
