/* How much may be sent without falling behind the keyboard.
 *
 * sshd takes megabytes before a write blocks, so the link can be felt only through the terminal's
 * replies to a query at the end of each frame. They give its round trip and its rate, and the bytes
 * unanswered are held to what it carries in a round trip and a little more. */
#ifndef TUI_TERMINAL_LINK_H
#define TUI_TERMINAL_LINK_H

#include <stdbool.h>
#include <stddef.h>

#define LINK_QUERY "\033[5n"
#define LINK_REPLY "\033[0n"

enum { LINK_MAX_UNANSWERED = 256 };

enum link_state {
    LINK_UNTRIED,
    LINK_ANSWERING,
    LINK_MUTE /* nothing is asked and nothing is held back */
};

struct unanswered_frame {
    double sent_at;
    size_t bytes;
};

struct link {
    enum link_state state;
    double round_trip;                  /* seconds, when idle */
    double rate;                        /* bytes a second */
    double carried_bytes, busy_seconds; /* lately */
    int late_replies;                   /* in a row */

    double waiting_since, patience; /* for the next reply */
    bool overdue;                   /* the patience ran out */
    bool out_of_step; /* the last reply was so late that it may have been a later frame's */

    struct unanswered_frame frames[LINK_MAX_UNANSWERED];
    int oldest, unanswered;
    size_t backlog;
    double free_at; /* when the last of them should have passed the bottleneck */

    double shown_at,
        strain; /* the seconds for which frames were held back, less those they were not */
    bool held, limited;
};

struct link link_create(bool can_ask);

bool link_ready(const struct link *link, bool urgent);

/* The bytes of picture that may follow so many bytes of text. */
double link_room(const struct link *link, double text_bytes, bool urgent, double now);

/* Whether a query should go ahead of the next frame, alone, to measure the round trip again. */
bool link_needs_probe(const struct link *link);

/* Records a frame that ends with LINK_QUERY. */
void link_sent(struct link *link, size_t bytes, double now);
void link_answered(struct link *link, double now);

/* Records whether all of a canvas could be sent, which decides `limited`. */
void link_shown(struct link *link, bool complete, double now);

/* When link_give_up is due, or INFINITY. */
double link_deadline(const struct link *link);
void link_give_up(struct link *link);

/* Expects no reply to what has been sent. */
void link_forget(struct link *link);

#endif
