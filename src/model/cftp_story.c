/* Every walker, one tick at a time: the plain version of what cftp.c does by short cuts. */
#include "base/memory.h"
#include "model/cftp_trial.h"

#include <stdlib.h>
#include <string.h>

struct story {
    struct trial trial;
    uint64_t coins;
    struct rng own_coins;
    struct story_view view;
    struct story_tick ticks[STORY_CAPACITY];
};

static void begin_attempt(struct story *story, int attempt)
{
    const int64_t start = looks_back(story->trial.method) ? -(INT64_C(1) << (attempt - 1)) : 0;
    story->coins = trial_coins(&story->trial, start);
    story->own_coins = rng_seeded(story->coins);
    story->view = (struct story_view){
        .start = start,
        .now = start,
        .attempt = attempt,
        .distinct = story->trial.states,
        .length = 1,
        .ticks = story->ticks,
    };
    story->ticks[0].coin = 0;
    for (int walker = 0; walker < story->trial.states; walker++)
        story->ticks[0].walkers[walker] = (uint8_t)walker;
}

struct story *story_create(const struct cftp *cftp)
{
    struct story *story = allocate(1, sizeof *story);
    story->trial = cftp_next_trial(cftp);
    begin_attempt(story, 1);
    return story;
}

void story_destroy(struct story *story)
{
    free(story);
}

static int moved(const struct trial *trial, int place, bool right)
{
    const int way = right ? 1 : -1;
    if (place + way >= 0 && place + way < trial->states)
        return place + way;
    return trial->walls == CFTP_HOLD ? place : place - way;
}

/* Appends a copy of the latest tick, forgetting the older half if there is no room. */
static struct story_tick *add_tick(struct story *story)
{
    enum { KEPT = STORY_CAPACITY / 2 };
    if (story->view.length == STORY_CAPACITY) {
        memcpy(story->ticks, story->ticks + KEPT, KEPT * sizeof *story->ticks);
        story->view.length = KEPT;
    }
    struct story_tick *tick = &story->ticks[story->view.length++];
    *tick = tick[-1];
    return tick;
}

static void move_walkers(struct story *story)
{
    const enum cftp_method method = story->trial.method;
    struct story_tick *tick = add_tick(story);
    uint64_t coins;
    if (method == CFTP_INDEPENDENT || method == CFTP_MERGE) {
        coins = rng_next(&story->own_coins);
    } else {
        tick->coin = shared_coins(story->coins, story->view.now) & 1 ? 1 : -1;
        coins = tick->coin > 0 ? UINT64_MAX : 0;
    }
    uint64_t occupied = 0;
    for (int walker = 0; walker < story->trial.states; walker++) {
        /* With a coin for each place, walkers that meet stay together. */
        const int place = tick->walkers[walker], coin = method == CFTP_MERGE ? place : walker;
        tick->walkers[walker] = (uint8_t)moved(&story->trial, place, coins >> coin & 1);
        occupied |= UINT64_C(1) << tick->walkers[walker];
    }
    story->view.distinct = __builtin_popcountll(occupied);
    story->view.now++;
}

static enum story_event event_now(const struct story *story)
{
    const enum cftp_method method = story->trial.method;
    if (method == CFTP_INDEPENDENT || story->view.now < 0)
        return STORY_RUNNING;
    if (story->view.distinct == 1)
        return STORY_SAMPLE;
    if (!looks_back(method))
        return STORY_RUNNING;
    const bool gives_up = method == CFTP_IMPATIENT && -story->view.start == CFTP_IMPATIENT_LIMIT;
    return gives_up ? STORY_DROPPED : STORY_APART;
}

void story_tick(struct story *story)
{
    switch (story->view.event) {
    case STORY_RUNNING:
        move_walkers(story);
        story->view.event = event_now(story);
        break;
    case STORY_APART:
        begin_attempt(story, story->view.attempt + 1);
        break;
    case STORY_DROPPED:
        story->trial.number++;
        begin_attempt(story, 1);
        break;
    case STORY_SAMPLE:
        break;
    }
}

struct story_view story_view(const struct story *story)
{
    return story->view;
}
