#include "tui/terminal.h"

#include "base/clock.h"
#include "base/memory.h"
#include "tui/terminal/device.h"
#include "tui/terminal/input.h"
#include "tui/terminal/link.h"
#include "tui/terminal/modes.h"
#include "tui/terminal/outbox.h"
#include "tui/terminal/painter.h"
#include "tui/terminal/signals.h"

#include <curses.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

struct terminal {
    struct outbox outbox;
    struct device device;
    struct painter painter;
    struct decoder decoder;
    struct link link;
    bool mouse;
    bool unread; /* curses may hold input, which poll cannot see */
    bool gone;
};

static bool still_sending(const struct terminal *terminal)
{
    return terminal->outbox.length > 0;
}

static void refresh_as_one_frame(struct terminal *terminal)
{
    refresh();
    const bool ansi = modes_ansi();
    outbox_collect(&terminal->outbox, ansi ? FRAME_BEGIN : "", ansi ? FRAME_END : "");
}

static void expect_replies(const struct terminal *terminal)
{
    const struct link *link = &terminal->link;
    /* A query ends its frame, so while the outbox waits the last has not been asked. */
    modes_expect(link->state == LINK_MUTE ? 0 : link->unanswered - still_sending(terminal),
                 link->state == LINK_ANSWERING);
}

static void send_outbox(struct terminal *terminal)
{
    terminal->gone |= !outbox_send(&terminal->outbox);
    expect_replies(terminal);
}

static void send_with_query(struct terminal *terminal)
{
    if (terminal->link.state != LINK_MUTE) {
        outbox_add(&terminal->outbox, LINK_QUERY);
        link_sent(&terminal->link, terminal->outbox.length, clock_now());
    }
    send_outbox(terminal);
}

static struct event start_afresh(struct terminal *terminal)
{
    const struct rect area = device_area();
    painter_reset(&terminal->painter, area.width, area.height);
    return (struct event){.kind = EVENT_REDRAW};
}

struct terminal *terminal_open(bool mouse, struct error *error)
{
    if (!signals_catch(error))
        return NULL;
    struct terminal *terminal = allocate(1, sizeof *terminal);
    if (!outbox_open(&terminal->outbox, error) ||
        !device_open(&terminal->device, terminal->outbox.file, error)) {
        terminal_close(terminal);
        return NULL;
    }
    terminal->mouse = mouse;
    terminal->link = link_create(modes_ansi());
    terminal->painter.palette = palette_create();
    terminal->painter.hide_seams = terminal_traits(terminal).coloured && modes_ansi();
    input_start();
    refresh_as_one_frame(terminal);
    outbox_clear(&terminal->outbox); /* of curses' way into the terminal */

    modes_prepare(fileno(terminal->device.keyboard), mouse);
    modes_enter();
    start_afresh(terminal);
    send_with_query(terminal); /* alone, it measures the round trip */
    return terminal;
}

void terminal_close(struct terminal *terminal)
{
    modes_leave();
    signals_release();
    painter_destroy(&terminal->painter);
    device_close(&terminal->device);
    outbox_close(&terminal->outbox);
    free(terminal);
}

struct terminal_traits terminal_traits(const struct terminal *terminal)
{
    return (struct terminal_traits){.width = terminal->painter.width,
                                    .height = terminal->painter.height,
                                    .best_glyphs = terminal->device.best_glyphs,
                                    .unicode = terminal->device.unicode,
                                    .coloured = terminal->painter.palette.depth != DEPTH_NONE};
}

static struct event read_input(struct terminal *terminal)
{
    const double now = clock_now();
    struct event event = {.kind = EVENT_NONE};
    if (terminal->unread || now >= decoder_deadline(&terminal->decoder))
        event = input_read(&terminal->decoder, now);
    terminal->unread = event.kind != EVENT_NONE;

    for (; terminal->decoder.replies > 0; terminal->decoder.replies--)
        link_answered(&terminal->link, now);
    if (!terminal->unread && now >= link_deadline(&terminal->link))
        link_give_up(&terminal->link);
    expect_replies(terminal);
    return event.kind == EVENT_REDRAW ? start_afresh(terminal) : event;
}

static struct event hear_signals(struct terminal *terminal)
{
    if (signals_take_resumed()) {
        outbox_clear(&terminal->outbox);
        link_forget(&terminal->link);
        terminal->decoder = (struct decoder){0};
        expect_replies(terminal);
    }
    return start_afresh(terminal);
}

static int milliseconds_until(const struct terminal *terminal, double deadline)
{
    deadline = fmin(deadline, decoder_deadline(&terminal->decoder));
    deadline = fmin(deadline, link_deadline(&terminal->link));
    if (terminal->unread || terminal->gone)
        return 0;
    const double milliseconds = ceil(1000 * (deadline - clock_now()));
    return isinf(deadline) ? -1 : (int)CLAMP(milliseconds, 0, INT_MAX);
}

static struct event wait_once(struct terminal *terminal, double deadline, int watched)
{
    enum { KEYBOARD, SCREEN_ROOM, SIGNALS, WATCHED };
    struct pollfd watches[] = {
        [KEYBOARD] = {.fd = fileno(terminal->device.keyboard), .events = POLLIN},
        [SCREEN_ROOM] = {.fd = still_sending(terminal) ? STDOUT_FILENO : -1, .events = POLLOUT},
        [SIGNALS] = {.fd = signals_descriptor(), .events = POLLIN},
        [WATCHED] = {.fd = watched, .events = POLLIN},
    };
    if (poll(watches, COUNT_OF(watches), milliseconds_until(terminal, deadline)) < 0)
        return (struct event){.kind = EVENT_NONE};

    if (terminal->gone || watches[KEYBOARD].revents & (POLLHUP | POLLERR | POLLNVAL))
        return (struct event){.kind = EVENT_CLOSED};
    if (watches[SIGNALS].revents)
        return hear_signals(terminal);
    if (watches[SCREEN_ROOM].revents)
        send_outbox(terminal);
    terminal->unread |= watches[KEYBOARD].revents != 0;
    struct event event = read_input(terminal);
    if (event.kind == EVENT_NONE && watches[WATCHED].revents)
        event.kind = EVENT_READABLE;
    return event;
}

static int readiness(const struct terminal *terminal)
{
    return terminal_ready(terminal, true) + terminal_ready(terminal, false);
}

struct event terminal_wait(struct terminal *terminal, double seconds, int watched)
{
    const double deadline = clock_now() + seconds;
    const int readiness_before = readiness(terminal);
    for (;;) {
        const struct event event = wait_once(terminal, deadline, watched);
        const bool unwanted =
            !terminal->mouse && event.kind >= EVENT_CLICK && event.kind <= EVENT_WHEEL_DOWN;
        if (event.kind != EVENT_NONE && !unwanted)
            return event;
        if (readiness(terminal) != readiness_before || clock_now() >= deadline)
            return (struct event){.kind = EVENT_NONE};
    }
}

bool terminal_ready(const struct terminal *terminal, bool urgent)
{
    return !still_sending(terminal) && link_ready(&terminal->link, urgent);
}

/* The top line and the controls at the bottom answer most keys, so they get a frame to
 * themselves. */
static void send_text(struct terminal *terminal, struct canvas canvas)
{
    enum { CONTROL_ROWS = 5 };
    const int end = canvas.area.height, controls = end - CONTROL_ROWS;
    painter_paint_text(&terminal->painter, canvas, 0, 1);
    painter_paint_text(&terminal->painter, canvas, controls, end);
    refresh_as_one_frame(terminal);
    painter_paint_text(&terminal->painter, canvas, 1, controls);
    refresh_as_one_frame(terminal);
}

bool terminal_show(struct terminal *terminal, struct canvas canvas, bool urgent)
{
    if (still_sending(terminal))
        return false;
    const double now = clock_now();
    struct painter *painter = &terminal->painter;
    const struct paint_cost cost = painter_cost(painter, canvas);
    if (cost.pictures > 0 && link_needs_probe(&terminal->link))
        send_with_query(terminal);
    bool complete = cost.pictures <= link_room(&terminal->link, cost.text, urgent, now);
    if (complete) {
        painter_paint_all(painter, canvas);
    } else {
        send_text(terminal, canvas);
        const double text_bytes = (double)terminal->outbox.length;
        complete = painter_paint_pictures(painter, canvas,
                                          link_room(&terminal->link, text_bytes, urgent, now));
    }
    refresh_as_one_frame(terminal);
    if (still_sending(terminal))
        send_with_query(terminal);
    link_shown(&terminal->link, complete, now);
    return complete;
}

bool terminal_link_limited(const struct terminal *terminal)
{
    return terminal->link.limited;
}
