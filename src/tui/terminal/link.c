/* The link is taken for a delay and one bottleneck, which passes frames in turn at a steady rate.
 * The spacing of the replies then gives that rate, as in Keshav, "A control-theoretic approach to
 * flow control", SIGCOMM (1991). */
#include "tui/terminal/link.h"

#include "base/memory.h"

#include <math.h>

/* Seconds that a frame may wait behind others: what a key's answer is delayed by. */
static const double QUEUE = 0.08;

static const double FIRST_ROUND_TRIP = 0.1, FIRST_RATE = 64000;
static const double FIRST_PATIENCE = 1, PATIENCE = 2;

/* The weight that the past keeps in the rate, at each reply. */
static const double MEMORY = 0.7;

/* One late reply may be only a hiccup, so the round trip grows by no more than this at a time. */
static const double ROUND_TRIP_RISE = 0.04;

/* After so many late replies in a row, the link is left to empty and is measured again. */
enum { SUSPICIOUS_LATENESS = 4 };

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

static double sent_at(const struct link *link, int index)
{
    return link->frames[(link->oldest + index) % LINK_MAX_UNANSWERED].sent_at;
}

bool link_ready(const struct link *link, bool urgent)
{
    if (link->state == LINK_MUTE || link->unanswered == 0 || link->overdue)
        return true;
    if (link->unanswered == LINK_MAX_UNANSWERED)
        return false;
    const double margin = link->rate * QUEUE / 2;
    if (urgent)
        return spare_bytes(link) >= -3 * margin;
    if (link->late_replies >= SUSPICIOUS_LATENESS)
        return false;
    /* A fast link that suddenly slows must not be given all of its old window. */
    const double span = sent_at(link, link->unanswered - 1) - sent_at(link, 0);
    return spare_bytes(link) >= margin && span < link->round_trip + QUEUE;
}

double link_room(const struct link *link, double text_bytes, bool urgent, double now)
{
    if (link->state == LINK_MUTE)
        return INFINITY;
    if (link->overdue)
        return 0;
    const double most = link->rate * (QUEUE - fmax(link->free_at - now, 0));
    /* However busy the text is, the pictures must go on moving. */
    const double least = link->rate * QUEUE / (urgent ? 16 : 4);
    return fmax(fmin(spare_bytes(link), most) - text_bytes, least);
}

bool link_needs_probe(const struct link *link)
{
    return link->state != LINK_MUTE && link->unanswered == 0 && link->held;
}

void link_sent(struct link *link, size_t bytes, double now)
{
    if (link->unanswered == LINK_MAX_UNANSWERED)
        link_forget(link);
    if (link->unanswered == 0 || link->overdue)
        link->waiting_since = now;
    link->overdue = false;
    link->free_at = fmax(link->unanswered ? link->free_at : now, now) + (double)bytes / link->rate;
    link->backlog += bytes;
    link->frames[(link->oldest + link->unanswered++) % LINK_MAX_UNANSWERED] =
        (struct unanswered_frame){now, bytes};
}

static void measure(struct link *link, struct unanswered_frame frame, double now)
{
    const double delay = now - frame.sent_at;
    if (frame.bytes <= sizeof LINK_QUERY) {
        const bool first = link->state != LINK_ANSWERING;
        link->round_trip = first ? delay : fmin(delay, link->round_trip + ROUND_TRIP_RISE);
        return;
    }
    link->round_trip = fmin(link->round_trip, delay);
    link->late_replies = delay > link->round_trip + 1.5 * QUEUE ? link->late_replies + 1 : 0;
    const double busy = fmin(delay - link->round_trip, now - link->waiting_since);
    link->busy_seconds = MEMORY * link->busy_seconds + CLAMP(busy, 1e-3, PATIENCE);
    link->carried_bytes = MEMORY * link->carried_bytes + (double)frame.bytes;
    link->rate = link->carried_bytes / link->busy_seconds;
}

void link_answered(struct link *link, double now)
{
    if (link->unanswered == 0)
        return;
    const struct unanswered_frame frame = link->frames[link->oldest];
    link->oldest = (link->oldest + 1) % LINK_MAX_UNANSWERED;
    link->unanswered--;
    link->backlog -= frame.bytes;
    measure(link, frame, now);
    link->state = LINK_ANSWERING;
    link->out_of_step = now - frame.sent_at > PATIENCE;
    link->overdue = false;
    link->patience = PATIENCE + link->round_trip;
    link->waiting_since = now;
}

void link_shown(struct link *link, bool complete, double now)
{
    const double interval = fmin(now - link->shown_at, NOTABLE_STRAIN / 2);
    link->strain = CLAMP(link->strain + (link->held ? interval : -interval), 0, 2 * NOTABLE_STRAIN);
    link->limited = link->strain > (link->limited ? 0 : NOTABLE_STRAIN);
    link->held = !complete || (link->state != LINK_MUTE && spare_bytes(link) < 0);
    link->shown_at = now;
}

double link_deadline(const struct link *link)
{
    const bool waiting = link->unanswered > 0 && link->state != LINK_MUTE && !link->overdue;
    return waiting ? link->waiting_since + link->patience : INFINITY;
}

void link_give_up(struct link *link)
{
    if (link->state == LINK_UNTRIED) {
        link->state = LINK_MUTE; /* until a reply comes after all */
    } else if (link->out_of_step) {
        link_forget(link); /* the terminal answers, yet not these: their replies were lost */
    } else {
        link->overdue = true; /* perhaps a stall: try a little text, ever more rarely */
        link->patience = fmin(2 * link->patience, 4 * PATIENCE);
    }
}

void link_forget(struct link *link)
{
    link->unanswered = 0;
    link->backlog = 0;
    link->overdue = link->out_of_step = false;
}
