#include "support/suite.h"

#include "base/memory.h"
#include "engine/history.h"
#include "stats/rng.h"

/* Each sample is its own number, and they come in batches of random lengths. */
START_TEST(an_excerpt_holds_the_samples_that_it_names)
{
    struct rng rng = rng_seeded(_i);
    const uint64_t origin = _i * 1237;
    struct history *history = history_create(origin);
    static struct excerpt excerpt;
    for (uint64_t end = origin; end < 300000;) {
        double batch[1024];
        const size_t count = 1 + rng_below(&rng, COUNT_OF(batch));
        for (size_t i = 0; i < count; i++)
            batch[i] = (double)end++;
        history_add(history, batch, count);
        ck_assert_uint_eq(history_end(history), end);

        const uint64_t stride = UINT64_C(1) << rng_below(&rng, 11);
        const uint64_t from = end - rng_below(&rng, LESSER(end - origin, 512 * stride) + 1);
        history_read(history, from, stride, &excerpt);
        ck_assert_uint_eq(excerpt.stride, stride);
        ck_assert_uint_ge(excerpt.count, (end - from) / stride);
        ck_assert(excerpt.count == 0 || excerpt.first >= from);
        size_t right = 0;
        for (size_t i = 0; i < excerpt.count; i++)
            right += excerpt.values[i] == (double)(excerpt.first + i * stride);
        ck_assert_uint_eq(right, excerpt.count);
    }
    history_destroy(history);
}

START_TEST(a_long_histogram_weighs_late_and_alternating_samples_fairly)
{
    enum { BATCH = 1024, BATCHES = 1 << 15 };
    struct history *history = history_create(0);
    uint64_t count;
    history_histogram(history, 0, 1, &count);
    for (int late = 0; late < 2; late++) {
        double batch[BATCH];
        for (int i = 0; i < BATCH; i++)
            batch[i] = 2 * late + i % 2;
        for (int i = 0; i < BATCHES / 2; i++)
            history_add(history, batch, BATCH);
    }
    struct histogram_bar bars[4];
    ck_assert_uint_eq(histogram_bars(history_histogram(history, 0, 1, &count), 0, 3, bars, 4), 4);
    ck_assert_uint_eq(count, BATCH * BATCHES);
    for (int i = 0; i < 4; i++)
        ck_assert_double_eq_tol(bars[i].density, 0.25, 0.005);
    history_destroy(history);
}

SUITE(history)
{
    tcase_add_test(tests, a_long_histogram_weighs_late_and_alternating_samples_fairly);
    tcase_add_loop_test(tests, an_excerpt_holds_the_samples_that_it_names, 0, 3);
}
