/* Terminal input. A byte of 0xff stands for a pause, whose length is the byte after it. */
#include "tui/terminal/decoder.h"

#include <locale.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void take_events(struct decoder *decoder)
{
    if (decoder->event_count > 2)
        abort();
    for (struct event event; (event = decoder_take(decoder)).kind != EVENT_NONE;)
        if (event.kind == EVENT_KEY && (event.key < ' ' || event.key > PRESS_F10))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    struct decoder decoder = {0};
    double now = 0;
    for (size_t i = 0; i < size; i++) {
        if (data[i] == 0xff && i + 1 < size)
            now += data[++i] / 100.0;
        else
            decoder_feed(&decoder, data[i], now);
        take_events(&decoder);
        if (now >= decoder_deadline(&decoder))
            decoder_give_up(&decoder);
        take_events(&decoder);
    }

    /* Whatever came before, a key that is pressed a little later gets through. */
    decoder_feed(&decoder, 'q', now + 2);
    if (decoder.event_count == 0 || decoder.events[decoder.event_count - 1].key != 'q')
        abort();
    return 0;
}
