/* Walkers on 0 .. states - 1, one from each state, run until they meet: coupling from the past and
 * five other ways. A step is one sample; a move is one tick of time for all the walkers. */
#ifndef MODEL_CFTP_H
#define MODEL_CFTP_H

#include "model/model.h"

extern const struct model cftp_model;

enum cftp_parameter { CFTP_METHOD, CFTP_WALLS, CFTP_STATES };

enum cftp_method {
    CFTP_PAST,
    CFTP_INDEPENDENT,
    CFTP_MERGE,
    CFTP_SHARED,
    CFTP_FRESH,
    CFTP_IMPATIENT
};

enum cftp_walls { CFTP_HOLD, CFTP_BOUNCE };

/* The observables are p0, p1, ..., then `time`, then the hidden `state`. */
enum { CFTP_MAX_STATES = 64, CFTP_IMPATIENT_LIMIT = 128 };

struct cftp;

/* How often each state has been the sample. */
const uint64_t *cftp_counts(const struct cftp *cftp);

/* The story of one sample, tick by tick, for the screen. */

enum story_event {
    STORY_RUNNING,
    STORY_APART,   /* at time 0 and not yet met: the next tick starts from twice as far back */
    STORY_DROPPED, /* likewise, but `impatient` gives up and starts anew */
    STORY_SAMPLE   /* finished: further ticks do nothing */
};

enum { STORY_CAPACITY = 4096 };

struct story_tick {
    uint8_t walkers[CFTP_MAX_STATES]; /* by the state that each started from */
    int8_t coin;                      /* that led here: -1 or +1; 0 if there is no shared one */
};

/* Time runs up to 0 for the methods that look back, and up from 0 for the others. */
struct story_view {
    enum story_event event;
    int64_t start, now;
    int attempt;   /* from 1 */
    int distinct;  /* the number of places that are occupied now */
    size_t length; /* ticks remembered of this attempt, its start included; the last is `now` */
    const struct story_tick *ticks;
};

struct story;

/* Tells the sample that `cftp` will draw next; `cftp` is neither changed nor needed afterwards. */
struct story *story_create(const struct cftp *cftp);
void story_destroy(struct story *story);
void story_tick(struct story *story);
struct story_view story_view(const struct story *story);

#endif
