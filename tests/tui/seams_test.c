#include "support/suite.h"

#include "base/memory.h"
#include "tui/terminal/seams.h"

#include <string.h>

#define FULL "\ue000"
#define UPPER "\ue001"

static const struct {
    const char *from_curses, *sent;
} cases[] = {
    {"a▄█\033[1m\ue002", "a▄█\033[1m\ue002"},
    {FULL, "\033[7m \033[27m"},
    {" " FULL UPPER FULL "▄", " \033[7m ▄ \033[27m▄"},
    {FULL "\033[3;14H" UPPER "\033[5C ", "\033[7m \033[3;14H▄\033[27m\033[5C "},
    {UPPER "\033[K" UPPER "\033[", "\033[7m▄\033[27m\033[K\033[7m▄\033[27m\033["},
};

START_TEST(reverses_the_stand_ins_and_nothing_else)
{
    const size_t count = strlen(cases[_i].from_curses);
    char sent[256];
    *seams_replace(sent, cases[_i].from_curses, count) = '\0';
    ck_assert_str_eq(sent, cases[_i].sent);
    ck_assert_uint_le(strlen(sent), SEAMS_MOST_GROWTH * count);
}

SUITE(seams)
{
    tcase_add_loop_test(tests, reverses_the_stand_ins_and_nothing_else, 0, COUNT_OF(cases));
}
