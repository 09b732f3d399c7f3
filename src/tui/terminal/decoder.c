/* The grammar is ECMA-48's; keys and mouse reports are as in "XTerm Control Sequences". */
#include "tui/terminal/decoder.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Seconds after which a lone Esc is a key, and an unfinished sequence is forgotten. */
static const double ESCAPE_DELAY = 0.04, SEQUENCE_DELAY = 1;

enum { BELL = 7, CONTROL_L = 12, ESCAPE = 27, DELETE = 127, LARGEST_NUMBER = 99999 };

enum mouse_bits {
    MOUSE_BUTTON = 3,
    MOUSE_LEFT = 0,
    MOUSE_RIGHT = 2,
    MOUSE_NO_BUTTON = 3,
    MOUSE_MODIFIERS = 4 | 8 | 16,
    MOUSE_MOTION = 32,
    MOUSE_WHEEL = 64
};

static const struct {
    unsigned char final;
    int number; /* 0 for any */
    enum special_key plain, modified;
} sequence_keys[] = {
    {'A', 0, PRESS_UP, PRESS_SHIFT_UP},
    {'B', 0, PRESS_DOWN, PRESS_SHIFT_DOWN},
    {'C', 0, PRESS_RIGHT, PRESS_SHIFT_RIGHT},
    {'D', 0, PRESS_LEFT, PRESS_SHIFT_LEFT},
    {'H', 0, PRESS_HOME, PRESS_HOME},
    {'F', 0, PRESS_END, PRESS_END},
    {'P', 0, PRESS_F1, PRESS_F1},
    {'Z', 0, PRESS_SHIFT_TAB, PRESS_SHIFT_TAB},
    {'~', 1, PRESS_HOME, PRESS_HOME},
    {'~', 4, PRESS_END, PRESS_END},
    {'~', 5, PRESS_PAGE_UP, PRESS_PAGE_UP},
    {'~', 6, PRESS_PAGE_DOWN, PRESS_PAGE_DOWN},
    {'~', 11, PRESS_F1, PRESS_F1},
    {'~', 21, PRESS_F10, PRESS_F10},
};

static void emit(struct decoder *decoder, struct event event)
{
    decoder->events[decoder->event_count++] = event;
}

static void emit_key(struct decoder *decoder, int key)
{
    emit(decoder, (struct event){.kind = EVENT_KEY, .key = key});
}

static void emit_mouse(struct decoder *decoder, bool released)
{
    const int code = decoder->numbers[0] & ~MOUSE_MODIFIERS, button = code & MOUSE_BUTTON;
    struct event event = {.x = decoder->numbers[1] - 1, .y = decoder->numbers[2] - 1};
    if (code == MOUSE_WHEEL || code == MOUSE_WHEEL + 1) {
        event.kind = code == MOUSE_WHEEL ? EVENT_WHEEL_UP : EVENT_WHEEL_DOWN;
    } else if (code == MOUSE_NO_BUTTON) {
        event.kind = EVENT_RELEASE;
    } else if (code < MOUSE_WHEEL && (button == MOUSE_LEFT || button == MOUSE_RIGHT)) {
        event.kind = released ? EVENT_RELEASE : code & MOUSE_MOTION ? EVENT_DRAG : EVENT_CLICK;
        event.secondary = button == MOUSE_RIGHT;
    }
    if (event.kind != EVENT_NONE)
        emit(decoder, event);
}

static void emit_sequence_key(struct decoder *decoder, unsigned char final)
{
    const bool modified = decoder->numbers[1] > 1;
    for (size_t i = 0; i < COUNT_OF(sequence_keys); i++)
        if (sequence_keys[i].final == final &&
            (!sequence_keys[i].number || sequence_keys[i].number == decoder->numbers[0]))
            emit_key(decoder, (int)(modified ? sequence_keys[i].modified : sequence_keys[i].plain));
}

static void finish_sequence(struct decoder *decoder, unsigned char final)
{
    decoder->state = DECODING_TEXT;
    if (decoder->marker == '<' && decoder->last_number == 2 && (final == 'M' || final == 'm'))
        emit_mouse(decoder, final == 'm');
    else if (decoder->marker == 'O' && final == 'M')
        emit_key(decoder, PRESS_ENTER);
    else if (decoder->marker && decoder->marker != 'O')
        return;
    else if (final == 'M' && decoder->last_number == 0 && decoder->numbers[0] == 0)
        decoder->state = DECODING_OLD_MOUSE;
    else if (final == 'n' && !decoder->marker)
        decoder->replies++;
    else
        emit_sequence_key(decoder, final);
}

static void continue_sequence(struct decoder *decoder, unsigned char byte)
{
    int *number = &decoder->numbers[decoder->last_number];
    if (byte >= '0' && byte <= '9')
        *number = LESSER(10 * *number + (byte - '0'), LARGEST_NUMBER);
    else if (byte == ';' && decoder->last_number < DECODER_NUMBERS - 1)
        decoder->last_number++;
    else if (byte < '@' || byte == '[') /* the Linux console's F1 is ESC [ [ A */
        decoder->marker = decoder->marker ? '?' : byte;
    else
        finish_sequence(decoder, byte);
}

/* A terminal without mode 1006 sends each number as one byte. */
static void continue_old_mouse(struct decoder *decoder, unsigned char byte)
{
    decoder->numbers[decoder->last_number++] = byte - ' ';
    if (decoder->last_number == DECODER_NUMBERS) {
        decoder->state = DECODING_TEXT;
        emit_mouse(decoder, false);
    }
}

static void begin_sequence(struct decoder *decoder, unsigned char introducer)
{
    decoder->state = DECODING_SEQUENCE;
    decoder->marker = introducer == 'O' ? 'O' : 0;
    decoder->last_number = 0;
    memset(decoder->numbers, 0, sizeof decoder->numbers);
}

static void decode_character(struct decoder *decoder, char byte)
{
    const bool begun = !mbsinit(&decoder->character);
    wchar_t character;
    size_t length = mbrtowc(&character, &byte, 1, &decoder->character);
    if (length == (size_t)-1 && begun) { /* the byte may be good though those before it were not */
        decoder->character = (mbstate_t){0};
        length = mbrtowc(&character, &byte, 1, &decoder->character);
    }
    if (length == (size_t)-1)
        decoder->character = (mbstate_t){0};
    else if (length == 1 && wcwidth(character) > 0)
        emit_key(decoder, character);
}

static void end_sequence(struct decoder *decoder)
{
    if (decoder->state == DECODING_ESCAPE)
        emit_key(decoder, PRESS_ESCAPE);
    decoder->state = DECODING_TEXT;
}

static void decode_text(struct decoder *decoder, unsigned char byte, double now)
{
    end_sequence(decoder);
    if (byte == ESCAPE) {
        decoder->state = DECODING_ESCAPE;
        decoder->escape_at = now;
    } else if (byte == '\r' || byte == '\n') {
        emit_key(decoder, PRESS_ENTER);
    } else if (byte == '\t') {
        emit_key(decoder, PRESS_TAB);
    } else if (byte == '\b' || byte == DELETE) {
        emit_key(decoder, PRESS_BACKSPACE);
    } else if (byte == CONTROL_L) {
        emit(decoder, (struct event){.kind = EVENT_REDRAW});
    } else {
        decode_character(decoder, (char)byte);
    }
}

void decoder_feed(struct decoder *decoder, unsigned char byte, double now)
{
    if (now > decoder->escape_at + SEQUENCE_DELAY)
        end_sequence(decoder);
    if (decoder->state == DECODING_STRING_END && byte != '\\')
        decoder->state = DECODING_LATE_ESCAPE;
    const enum decoder_state state = decoder->state;
    const bool escaped = state == DECODING_ESCAPE || state == DECODING_LATE_ESCAPE;

    if (escaped && (byte == '[' || byte == 'O'))
        begin_sequence(decoder, byte);
    else if (state == DECODING_ESCAPE && byte && strchr("]P_^X", byte))
        decoder->state = DECODING_STRING;
    else if (state == DECODING_SEQUENCE && byte >= ' ' && byte < DELETE)
        continue_sequence(decoder, byte);
    else if (state == DECODING_OLD_MOUSE && byte >= ' ')
        continue_old_mouse(decoder, byte);
    else if (state == DECODING_STRING_END || (state == DECODING_STRING && byte == BELL))
        decoder->state = DECODING_TEXT;
    else if (state == DECODING_STRING)
        decoder->state = byte == ESCAPE ? DECODING_STRING_END : DECODING_STRING;
    else
        decode_text(decoder, byte, now);
}

void decoder_feed_key(struct decoder *decoder, enum special_key key)
{
    end_sequence(decoder);
    emit_key(decoder, (int)key);
}

struct event decoder_take(struct decoder *decoder)
{
    if (decoder->event_count == 0)
        return (struct event){.kind = EVENT_NONE};
    const struct event first = decoder->events[0];
    decoder->events[0] = decoder->events[1];
    decoder->event_count--;
    return first;
}

double decoder_deadline(const struct decoder *decoder)
{
    return decoder->state == DECODING_ESCAPE ? decoder->escape_at + ESCAPE_DELAY : INFINITY;
}

void decoder_give_up(struct decoder *decoder)
{
    end_sequence(decoder);
    decoder->state = DECODING_LATE_ESCAPE;
}
