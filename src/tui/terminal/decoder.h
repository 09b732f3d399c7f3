/* Makes events of the input that curses does not know: mouse reports, replies, keys that TERM does
 * not list, and sequences that arrive in pieces. Other control sequences are swallowed whole. */
#ifndef TUI_TERMINAL_DECODER_H
#define TUI_TERMINAL_DECODER_H

#include "tui/terminal.h"

#include <wchar.h>

enum decoder_state {
    DECODING_TEXT,
    DECODING_ESCAPE,
    DECODING_LATE_ESCAPE, /* already given as a key, but the rest of a sequence may yet follow */
    DECODING_SEQUENCE,
    DECODING_OLD_MOUSE,
    DECODING_STRING,
    DECODING_STRING_END
};

enum { DECODER_NUMBERS = 3 };

/* Starts as all zeros. */
struct decoder {
    enum decoder_state state;
    double escape_at;
    mbstate_t character;

    unsigned char marker; /* what came besides numbers, such as the < of a mouse report */
    int numbers[DECODER_NUMBERS], last_number;

    struct event events[2]; /* a byte can end a lone Esc and be a key itself */
    int event_count;
    int replies; /* LINK_REPLYs seen; the caller takes them */
};

/* Take every event before feeding more. */
void decoder_feed(struct decoder *decoder, unsigned char byte, double now);
void decoder_feed_key(struct decoder *decoder, enum special_key key);

/* The next event, or EVENT_NONE. */
struct event decoder_take(struct decoder *decoder);

/* When decoder_give_up is due, which takes a lone Esc for the key; or INFINITY. */
double decoder_deadline(const struct decoder *decoder);
void decoder_give_up(struct decoder *decoder);

#endif
