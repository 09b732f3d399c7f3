#include "support/suite.h"

#include "base/memory.h"
#include "tui/terminal/decoder.h"

#include <locale.h>
#include <math.h>

/* Feeds the bytes `gap` seconds apart, as the terminal would, and describes the events. */
static struct text decode(struct decoder *decoder, const char *bytes, double gap)
{
    static const char *const kinds[] = {
        [EVENT_CLICK] = "click", [EVENT_DRAG] = "drag",       [EVENT_RELEASE] = "release",
        [EVENT_WHEEL_UP] = "up", [EVENT_WHEEL_DOWN] = "down", [EVENT_REDRAW] = "redraw"};
    struct text events = {""};
    for (int i = 0; bytes[i]; i++) {
        decoder_feed(decoder, bytes[i], i * gap);
        if (decoder->event_count == 0 && decoder_deadline(decoder) <= (i + 1) * gap)
            decoder_give_up(decoder);
        for (struct event event; (event = decoder_take(decoder)).kind != EVENT_NONE;) {
            if (event.kind != EVENT_KEY)
                text_append(&events, "<%s%s %d,%d>", event.secondary ? "right " : "",
                            kinds[event.kind], event.x, event.y);
            else if (event.key == PRESS_ESCAPE)
                text_append(&events, "<esc>");
            else
                text_append(&events, event.key < 128 ? "%c" : "<%x>", event.key);
        }
    }
    return events;
}

static const struct {
    const char *bytes;
    int key;
} keys[] = {
    {"q", 'q'},
    {"δ", 0x3b4},
    {"\r", PRESS_ENTER},
    {"\t", PRESS_TAB},
    {"\177", PRESS_BACKSPACE},
    {"\033[A", PRESS_UP},
    {"\033OB", PRESS_DOWN},
    {"\033[1;2C", PRESS_SHIFT_RIGHT},
    {"\033[1;2D", PRESS_SHIFT_LEFT},
    {"\033[Z", PRESS_SHIFT_TAB},
    {"\033[6~", PRESS_PAGE_DOWN},
    {"\033OP", PRESS_F1},
    {"\033[21~", PRESS_F10},
    {"\033OM", PRESS_ENTER},
};

START_TEST(knows_keys)
{
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    struct decoder decoder = {0};
    for (const char *byte = keys[_i].bytes; *byte; byte++)
        decoder_feed(&decoder, *byte, 0);
    ck_assert_int_eq(decoder_take(&decoder).key, keys[_i].key);
    ck_assert_int_eq(decoder_take(&decoder).kind, EVENT_NONE);
}

static const struct {
    const char *bytes, *events;
} streams[] = {
    {"\033[<0;3;4M\033[<32;300;4M\033[<0;300;4m", "<click 2,3><drag 299,3><release 299,3>"},
    {"\033[<2;1;1M\033[<34;2;1M", "<right click 0,0><right drag 1,0>"},
    {"\033[<64;1;2M\033[<69;1;2M", "<up 0,1><down 0,1>"},
    {"\033[<1;1;1M\033[<35;1;1M\033[<66;1;1M\033[<128;1;1M", ""},
    {"\033[M #qa\033[M##q", "<click 2,80>a<release 2,80>"},
    {"\033[<0;99999999999999999999;1M", "<click 99998,0>"},
    {"\033[<0;1Ma\033[<0;1;1;1Mb", "ab"},
    {"\033[?1;2ca\033[1;2Rb\033[200~c\033[?2026;2$yd\033[[Ae", "abcde"},
    {"\033]11;rgb:00/00/00\007a\033P>|quit\033\\b", "ab"},
    {"\033]unfinished\033[<0;1;1M", "<click 0,0>"},
    {"\033[12\033[3\ta", "<11000f>a"},
    {"\033r\033\033[0nz", "<esc>r<esc>z"},
    {"\xff\xce"
     "a\x80\x01\xc2\x9b"
     "b",
     "ab"},
    {"\f", "<redraw 0,0>"},
};

START_TEST(gives_events_and_swallows_the_rest)
{
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    const struct text events = decode(&(struct decoder){0}, streams[_i].bytes, 0);
    ck_assert_str_eq(events.chars, streams[_i].events);
}

START_TEST(counts_a_reply_that_comes_in_pieces)
{
    struct decoder decoder = {0};
    struct text events = decode(&decoder, "\033[0na", 0.02);
    ck_assert_str_eq(events.chars, "a");
    events = decode(&decoder, "\033[0na", 0.2);
    ck_assert_str_eq(events.chars, "<esc>a");
    ck_assert_int_eq(decoder.replies, 2);
}

START_TEST(escape_is_a_key_within_a_tenth_of_a_second)
{
    struct decoder decoder = {0};
    const struct text events = decode(&decoder, "\033", 0.05);
    ck_assert_str_eq(events.chars, "<esc>");
    ck_assert(isinf(decoder_deadline(&decoder)));
}

START_TEST(an_unfinished_sequence_does_not_eat_later_keys)
{
    static const char *const beginnings[] = {"\033[1;", "\033]0;", "\033[M", "\033O"};
    for (size_t i = 0; i < COUNT_OF(beginnings); i++) {
        struct decoder decoder = {0};
        decode(&decoder, beginnings[i], 0);
        decoder_feed(&decoder, 'q', 2);
        ck_assert_int_eq(decoder_take(&decoder).key, 'q');
    }
}

SUITE(decoder)
{
    tcase_add_loop_test(tests, knows_keys, 0, COUNT_OF(keys));
    tcase_add_loop_test(tests, gives_events_and_swallows_the_rest, 0, COUNT_OF(streams));
    tcase_add_test(tests, counts_a_reply_that_comes_in_pieces);
    tcase_add_test(tests, escape_is_a_key_within_a_tenth_of_a_second);
    tcase_add_test(tests, an_unfinished_sequence_does_not_eat_later_keys);
}
