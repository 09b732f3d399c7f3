/* Pacing against a link that is simulated in simulated time. */
#include "support/suite.h"

#include "base/memory.h"
#include "tui/terminal/link.h"

#include <math.h>

enum { TEXT_BYTES = 300, PICTURE_BYTES = 20000, FRAMES_A_SECOND = 30, MOST_REPLIES = 1 << 14 };

struct trial {
    struct link link;
    double rate, round_trip; /* the true ones */
    int replies_to_lose;
    double now, free_at, frame_due;
    double replies[MOST_REPLIES];
    int first_reply, last_reply;
};

struct outcome {
    double longest_queue; /* seconds */
    double use;           /* of the link's rate */
    double whole_frames;  /* a second */
};

static void transmit(struct trial *trial, double bytes)
{
    trial->free_at = fmax(trial->free_at, trial->now) + bytes / trial->rate;
    if (trial->link.state == LINK_MUTE)
        return;
    link_sent(&trial->link, (size_t)bytes, trial->now);
    if (trial->replies_to_lose-- <= 0)
        trial->replies[trial->last_reply++] = trial->free_at + trial->round_trip;
}

static double send_frame(struct trial *trial, struct outcome *outcome)
{
    const double picture =
        fmin(link_room(&trial->link, TEXT_BYTES, false, trial->now), PICTURE_BYTES);
    const double bytes = TEXT_BYTES + picture;
    if (link_needs_probe(&trial->link))
        transmit(trial, sizeof LINK_QUERY);
    transmit(trial, bytes);
    link_shown(&trial->link, picture == PICTURE_BYTES, trial->now);
    outcome->whole_frames += picture == PICTURE_BYTES;
    trial->frame_due = trial->now + 1.0 / FRAMES_A_SECOND;
    return bytes;
}

static struct outcome run(struct trial *trial, double seconds)
{
    struct outcome outcome = {0};
    for (int tick = 0; tick < 1000 * seconds; tick++) {
        trial->now += 0.001;
        for (; trial->first_reply < trial->last_reply &&
               trial->replies[trial->first_reply] <= trial->now;
             trial->first_reply++)
            link_answered(&trial->link, trial->now);
        if (trial->now >= link_deadline(&trial->link))
            link_give_up(&trial->link);
        if (trial->now >= trial->frame_due && link_ready(&trial->link, false))
            outcome.use += send_frame(trial, &outcome) / trial->rate / seconds;
        outcome.longest_queue = fmax(outcome.longest_queue, trial->free_at - trial->now);
    }
    outcome.whole_frames /= seconds;
    return outcome;
}

static struct trial *begin(double rate, double round_trip)
{
    static struct trial trial;
    trial = (struct trial){.link = link_create(true), .rate = rate, .round_trip = round_trip};
    transmit(&trial, sizeof LINK_QUERY);
    return &trial;
}

static void assert_full_but_not_queued(struct trial *trial)
{
    const struct outcome outcome = run(trial, 60);
    ck_assert_double_lt(outcome.longest_queue, 0.2 + TEXT_BYTES / trial->rate);
    ck_assert_double_gt(outcome.use, 0.7);
    ck_assert(trial->link.limited);
}

static void assert_unhindered(struct trial *trial)
{
    ck_assert_double_gt(run(trial, 10).whole_frames, 0.95 * FRAMES_A_SECOND);
    ck_assert(!trial->link.limited);
}

static const struct {
    double rate, round_trip;
} slow_links[] = {{32000, 0.1},   {32000, 0.002}, {7000, 0.15},
                  {125000, 0.05}, {64000, 0.6},   {32000, 1.2}};

START_TEST(fills_a_slow_link_without_a_queue)
{
    struct trial *trial = begin(slow_links[_i].rate, slow_links[_i].round_trip);
    run(trial, 20);
    assert_full_but_not_queued(trial);
}

START_TEST(keeps_the_frame_rate_on_a_fast_link_however_distant)
{
    struct trial *trial = begin(1e7, 0.001 + 0.1 * _i);
    run(trial, 10 * trial->round_trip + 2);
    assert_unhindered(trial);
}

START_TEST(follows_a_link_that_changes)
{
    struct trial *trial = begin(1e7, 0.02);
    run(trial, 5);
    trial->rate = 32000;
    run(trial, 15);
    assert_full_but_not_queued(trial);
    trial->round_trip = 0.4;
    run(trial, 15);
    assert_full_but_not_queued(trial);
    trial->rate = 1e7;
    run(trial, 15);
    assert_unhindered(trial);
}

START_TEST(recovers_from_lost_replies)
{
    struct trial *trial = begin(1e7, 0.1);
    run(trial, 5);
    trial->replies_to_lose = 1 << _i;
    run(trial, 30);
    assert_unhindered(trial);
}

START_TEST(sends_little_into_a_stall)
{
    struct trial *trial = begin(32000, 0.1);
    run(trial, 5);
    trial->free_at += 60;
    ck_assert_double_lt(run(trial, 60).use * 60, 0.5);
    run(trial, 10);
    assert_full_but_not_queued(trial);
}

SUITE(link)
{
    tcase_add_loop_test(tests, fills_a_slow_link_without_a_queue, 0, COUNT_OF(slow_links));
    tcase_add_loop_test(tests, keeps_the_frame_rate_on_a_fast_link_however_distant, 0, 5);
    tcase_add_test(tests, follows_a_link_that_changes);
    tcase_add_loop_test(tests, recovers_from_lost_replies, 0, 4);
    tcase_add_test(tests, sends_little_into_a_stall);
}
