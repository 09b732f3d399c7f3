#include "tui/terminal/input.h"

#include "base/memory.h"

#include <curses.h>
#include <limits.h>

static const struct {
    int code;
    enum special_key key;
} curses_keys[] = {
    {KEY_UP, PRESS_UP},
    {KEY_DOWN, PRESS_DOWN},
    {KEY_LEFT, PRESS_LEFT},
    {KEY_RIGHT, PRESS_RIGHT},
    {KEY_SR, PRESS_SHIFT_UP},
    {KEY_SF, PRESS_SHIFT_DOWN},
    {KEY_SLEFT, PRESS_SHIFT_LEFT},
    {KEY_SRIGHT, PRESS_SHIFT_RIGHT},
    {KEY_PPAGE, PRESS_PAGE_UP},
    {KEY_NPAGE, PRESS_PAGE_DOWN},
    {KEY_HOME, PRESS_HOME},
    {KEY_END, PRESS_END},
    {KEY_ENTER, PRESS_ENTER},
    {KEY_BACKSPACE, PRESS_BACKSPACE},
    {KEY_BTAB, PRESS_SHIFT_TAB},
    {KEY_F(1), PRESS_F1},
    {KEY_F(10), PRESS_F10},
};

void input_start(void)
{
    noecho();
    meta(stdscr, TRUE); /* all eight bits */
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    keyok(KEY_MOUSE, FALSE);
    set_escdelay(0); /* the decoder waits instead, without holding up the simulation */
}

static void feed(struct decoder *decoder, int code, double now)
{
    if (code <= UCHAR_MAX)
        decoder_feed(decoder, (unsigned char)code, now);
    for (size_t i = 0; i < COUNT_OF(curses_keys); i++)
        if (curses_keys[i].code == code)
            decoder_feed_key(decoder, curses_keys[i].key);
}

struct event input_read(struct decoder *decoder, double now)
{
    for (int code; decoder->event_count == 0 && (code = getch()) != ERR;)
        feed(decoder, code, now);
    if (decoder->event_count == 0 && now >= decoder_deadline(decoder))
        decoder_give_up(decoder);
    return decoder_take(decoder);
}
