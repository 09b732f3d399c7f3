#include "engine/scan.h"

#include "engine/list.h"
#include "model/walk.h"
#include "support/command.h"
#include "support/suite.h"

/* The walker, except that its step size says how to behave. */
enum { NEVER_ENDS = 1000, FAILS = 2000 };

static struct model awkward_model;

static void *create(const struct settings *settings, uint64_t key, struct error *error)
{
    if (settings->values[WALK_DELTA].real != FAILS)
        return walk_model.create(settings, key, error);
    fail(error, "broken");
    return NULL;
}

static double step_nanoseconds(const struct settings *settings)
{
    return settings->values[WALK_DELTA].real == NEVER_ENDS ? 1e-9 : 1e7;
}

struct record {
    struct text received;
    size_t finished, stop_after;
};

static bool receive(void *context, size_t index, struct outcome outcome, struct error *error)
{
    (void)error;
    text_append(&((struct record *)context)->received, "%zu ", index);
    outcome_free(&outcome);
    return true;
}

static bool inspect(void *context, struct chain *chain, struct error *error)
{
    (void)chain;
    (void)error;
    ((struct record *)context)->finished++;
    return true;
}

static bool watch(void *context, double share)
{
    (void)share;
    const struct record *record = context;
    return !record->stop_after || record->finished < record->stop_after;
}

static bool scan_deltas(const char *deltas, struct record *record, struct error *error)
{
    awkward_model = walk_model;
    awkward_model.create = create;
    awkward_model.step_nanoseconds = step_nanoseconds;
    const struct settings settings = settings_default(&awkward_model, USE_RUN);
    struct setup setup = setup_default(grid_single(&settings, 1));
    ck_assert(list_parse(&setup.grid, WALK_DELTA, deltas, error));
    setup.threads = 3;
    const struct scan scan = {
        .setup = &setup, .receive = receive, .inspect = inspect, .watch = watch, .context = record};
    const bool ran = scan_run(&scan, error);
    setup_free(&setup);
    return ran;
}

START_TEST(outcomes_arrive_in_order)
{
    struct record record = {0};
    struct error error;
    ck_assert(scan_deltas("1:12", &record, &error));
    ck_assert_str_eq(record.received.chars, "0 1 2 3 4 5 6 7 8 9 10 11 ");
}

START_TEST(stopping_keeps_what_waits_behind_a_slow_combination)
{
    struct record record = {.stop_after = 4};
    struct error error;
    ck_assert(scan_deltas("1,1000,2,3,4", &record, &error));
    ck_assert_str_eq(record.received.chars, "0 2 3 4 ");
}

START_TEST(a_failure_ends_what_comes_after_it)
{
    struct record record = {0};
    struct error error;
    ck_assert(!scan_deltas("1,2,2000,1000,3", &record, &error));
    ck_assert_str_eq(record.received.chars, "0 1 ");
    ck_assert_str_eq(error.message, "at --delta 2000: broken");
    ck_assert_int_eq(error.fault, FAULT_FAILURE);
}

SUITE(scan)
{
    tcase_add_test(tests, outcomes_arrive_in_order);
    tcase_add_test(tests, stopping_keeps_what_waits_behind_a_slow_combination);
    tcase_add_test(tests, a_failure_ends_what_comes_after_it);
}
