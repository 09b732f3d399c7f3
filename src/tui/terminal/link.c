/* The window follows the delay, as in Brakmo and Peterson, "TCP Vegas", IEEE JSAC 13, 1465 (1995).
 */
#include "tui/terminal/link.h"

#include "base/memory.h"

#include <math.h>

/* Seconds that a frame may wait behind others: what a key's answer is delayed by. */
static const double QUEUE = 0.08;

static const double FIRST_ROUND_TRIP = 0.3, FIRST_RATE = 16000, LEAST_RATE = 1000;
static const double FIRST_PATIENCE = 0.7, PATIENCE = 3;

/* One late reply may be only a hiccup, so estimates get worse by no more than this at a time. */
static const double RATE_FALL = 0.7, ROUND_TRIP_RISE = 0.02;

/* Seconds of being held back after which the user is told. */
static const double NOTABLE_STRAIN = 1;

struct link link_create(bool can_ask)
{
    return (struct link){.state = can_ask ? LINK_UNTRIED : LINK_MUTE,
                         .round_trip = FIRST_ROUND_TRIP,
                         .rate = FIRST_RATE,
                         .patience = FIRST_PATIENCE};
}

/* What is left of the window, which may be less than nothing. */
static double spare_bytes(const struct link *link)
{
    return link->rate * (link->round_trip + QUEUE) - (double)link->backlog;
}

bool link_ready(const struct link *link, bool urgent)
{
    if (link->state == LINK_MUTE || link->unanswered == 0)
        return true;
    const double margin = link->rate * QUEUE / 2;
    return link->unanswered < LINK_MAX_UNANSWERED &&
           spare_bytes(link) >= (urgent ? -2 * margin : margin);
}

double link_room(const struct link *link, double text_bytes, bool urgent)
{
    if (link->state == LINK_MUTE)
        return INFINITY;
    /* However busy the text is, the pictures must go on moving. */
    const double least = link->rate * QUEUE / (urgent ? 8 : 2);
    return fmax(spare_bytes(link) - text_bytes, least);
}

void link_sent(struct link *link, size_t bytes, double now)
{
    if (link->unanswered == LINK_MAX_UNANSWERED)
        link_forget(link);
    if (link->unanswered == 0)
        link->waiting_since = now;
    link->backlog += bytes;
    link->frames[(link->oldest + link->unanswered++) % LINK_MAX_UNANSWERED] =
        (struct unanswered_frame){now, bytes, link->backlog};
}

static void measure(struct link *link, struct unanswered_frame frame, double delay)
{
    const bool met_no_queue =
        frame.backlog == frame.bytes && (double)frame.bytes < link->rate * QUEUE * 2;
    const bool was_late = delay > link->round_trip + QUEUE;
    if (link->state != LINK_ANSWERING || delay < link->round_trip)
        link->round_trip = delay;
    else if (was_late && (met_no_queue || link->rate == LEAST_RATE))
        link->round_trip += ROUND_TRIP_RISE;

    /* The link carries at least this; it shows that it carries no more only by being late. */
    const double carried = (double)frame.backlog / delay;
    if (carried > link->rate)
        link->rate = carried;
    else if (was_late)
        link->rate = fmax(fmax(carried, RATE_FALL * link->rate), LEAST_RATE);
}

void link_answered(struct link *link, double now)
{
    if (link->unanswered == 0)
        return;
    const struct unanswered_frame frame = link->frames[link->oldest];
    link->oldest = (link->oldest + 1) % LINK_MAX_UNANSWERED;
    link->unanswered--;
    link->backlog -= frame.bytes;
    measure(link, frame, fmax(now - frame.sent_at, 1e-4));
    link->state = LINK_ANSWERING;
    link->patience = PATIENCE;
    link->waiting_since = now;
}

void link_shown(struct link *link, bool complete, double now)
{
    const double interval = fmin(now - link->shown_at, NOTABLE_STRAIN / 2);
    link->strain = CLAMP(link->strain + (link->held ? interval : -interval), 0, 2 * NOTABLE_STRAIN);
    link->limited = link->strain > (link->limited ? 0 : NOTABLE_STRAIN);
    link->held = !complete || !link_ready(link, false);
    link->shown_at = now;
}

double link_deadline(const struct link *link)
{
    const bool waiting = link->unanswered > 0 && link->state != LINK_MUTE;
    return waiting ? link->waiting_since + link->patience : INFINITY;
}

void link_give_up(struct link *link)
{
    if (link->state == LINK_UNTRIED) {
        link->state = LINK_MUTE; /* until a reply comes after all */
        return;
    }
    /* Replies were lost or the link has stalled: try again, with little and ever more rarely. */
    link_forget(link);
    link->rate = fmin(link->rate, FIRST_RATE);
    link->patience *= 2;
}

void link_forget(struct link *link)
{
    link->unanswered = 0;
    link->backlog = 0;
}
