#include "base/memory.h"
#include "model/cftp.h"
#include "stats/diagnostics.h"
#include "support/command.h"
#include "support/simulate.h"
#include "support/suite.h"

#include <math.h>

static const char *const sampling_methods[] = {"past", "merge", "shared", "fresh", "impatient"};

/* With many states `impatient` drops nearly every run, so it gets fewer. */
static struct settings sampling(int method, int states)
{
    const char *name = sampling_methods[method];
    return settings_from(&cftp_model, "method=%s states=%d", name,
                         strcmp(name, "impatient") == 0 ? LESSER(states, 24) : states);
}

static struct chain *live_chain(const char *words)
{
    struct settings settings = settings_from(&cftp_model, "%s", words);
    settings.use = USE_LIVE;
    return simulate(settings, 1, 0);
}

START_TEST(knows_the_published_laws)
{
    static const struct {
        const char *method;
        double p0, p10;
    } laws[] = {{"past", 1.0 / 21, 1.0 / 21},
                {"shared", 0.5, 0},
                {"fresh", 0.06983, 0.03606},
                {"impatient", 0.09132, 0.02399}};
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        const struct settings settings = settings_from(&cftp_model, "method=%s", laws[i].method);
        double exact[MAX_OBSERVABLES];
        settings_exact(&settings, exact);
        ck_assert_double_eq_tol(exact[0], laws[i].p0, 5e-6);
        ck_assert_double_eq_tol(exact[10], laws[i].p10, 5e-6);
        if (settings.values[CFTP_METHOD].integer == CFTP_SHARED)
            ck_assert_double_eq(exact[21], 210);
    }
}

START_TEST(samples_follow_each_methods_law)
{
    static const int sizes[] = {2, 5, 21, 64};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        const struct settings settings = sampling(_i, sizes[size]);
        struct chain *chain = simulate(settings, 1, sizes[size] < 64 ? 200000 : 30000);
        for (size_t i = 0; !chain->observables[i].hidden; i++) {
            const char *name = chain->observables[i].name;
            assert_agrees(chain, name, estimate_named(chain, name).exact, 1e-12);
        }
        chain_destroy(chain);
    }
}

START_TEST(the_biased_methods_are_seen_to_be)
{
    const struct settings settings = sampling(_i, 21);
    struct chain *chain = simulate(settings, 1, 100000);
    const uint64_t *counts = cftp_counts(chain->state);
    ck_assert_double_eq_tol((double)counts[0] / 100000, estimate_named(chain, "p0").value, 1e-12);
    const bool uniform = chi_squared_uniform(counts, 21).p_value > 1e-4;
    const enum cftp_method method = settings.values[CFTP_METHOD].integer;
    ck_assert(uniform == (method == CFTP_PAST || method == CFTP_MERGE));
    chain_destroy(chain);
}

/* Follows the probability of every set of occupied places, under every toss of the coins. */
START_TEST(merging_matches_an_enumeration)
{
    enum { STATES = 5, SETS = 1 << STATES };
    double chance[SETS] = {[SETS - 1] = 1}, law[STATES] = {0}, time = 0;
    for (int tick = 1; tick < 500; tick++) {
        double next[SETS] = {0};
        for (int set = 1; set < SETS; set++)
            for (int coins = 0; coins < SETS; coins++) {
                int image = 0;
                for (int place = 0; place < STATES; place++)
                    image |= (set >> place & 1)
                             << CLAMP(place + (coins >> place & 1 ? 1 : -1), 0, STATES - 1);
                next[image] += chance[set] / SETS;
            }
        for (int place = 0; place < STATES; place++) {
            law[place] += next[1 << place];
            time += tick * next[1 << place];
            next[1 << place] = 0;
        }
        memcpy(chance, next, sizeof chance);
    }
    const struct settings settings = settings_from(&cftp_model, "method=merge states=%d", STATES);
    double exact[MAX_OBSERVABLES];
    settings_exact(&settings, exact);
    for (int place = 0; place < STATES; place++)
        ck_assert_double_eq_tol(exact[place], law[place], 1e-12);
    ck_assert_double_eq_tol(exact[STATES], time, 1e-10);
}

START_TEST(the_story_is_of_the_next_sample)
{
    static const int sizes[] = {2, 3, 6, 21, 33, 64};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const struct settings settings = sampling(_i, sizes[i]);
        const int states = settings.values[CFTP_STATES].integer;
        struct chain *chain = simulate(settings, 1, 0);
        for (int sample = 0; sample < 1000 / states; sample++) {
            struct story *story = story_create(chain->state);
            while (story_view(story).event != STORY_SAMPLE)
                story_tick(story);
            story_tick(story);
            const struct story_view view = story_view(story);
            struct error error;
            ck_assert(chain_run(chain, chain->steps + 1, INFINITY, &error));
            ck_assert_double_eq(chain->batch.series[states][0], (double)(view.now - view.start));
            ck_assert_double_eq(chain->batch.series[states + 1][0],
                                view.ticks[view.length - 1].walkers[sample % states]);
            story_destroy(story);
        }
        chain_destroy(chain);
    }
}

/* Counts the coins that differ from those of the attempt before, at the same times. */
static int coins_changed_on_restarting(const char *words)
{
    enum { FARTHEST = 64 };
    struct chain *chain = live_chain(words);
    struct story *story = story_create(chain->state);
    int8_t coins[FARTHEST] = {0};
    int changed = 0;
    for (int64_t back = 1; back <= FARTHEST; back *= 2) {
        ck_assert_int_eq(story_view(story).start, -back);
        for (int64_t time = -back; time < 0; time++) {
            story_tick(story);
            const struct story_view view = story_view(story);
            const int8_t coin = view.ticks[view.length - 1].coin;
            changed += coins[FARTHEST + time] == -coin;
            coins[FARTHEST + time] = coin;
        }
        ck_assert_int_eq(story_view(story).event, STORY_APART);
        story_tick(story);
    }
    story_destroy(story);
    chain_destroy(chain);
    return changed;
}

START_TEST(only_fresh_tosses_the_coins_again)
{
    ck_assert_int_eq(coins_changed_on_restarting("method=past states=64"), 0);
    ck_assert_int_eq(coins_changed_on_restarting("method=impatient states=64"), 0);
    ck_assert_int_gt(coins_changed_on_restarting("method=fresh states=64"), 0);
}

START_TEST(bouncing_walkers_keep_their_parity_for_ever)
{
    const char *method = cftp_model.parameters[CFTP_METHOD].choices[_i];
    struct chain *chain = live_chain(text_of("walls=bounce method=%s", method).chars);
    struct story *story = story_create(chain->state);
    for (int tick = 0; tick < 10 * STORY_CAPACITY; tick++) {
        story_tick(story);
        const struct story_view view = story_view(story);
        const int64_t elapsed = view.now - view.start, length = (int64_t)view.length;
        const int walker = tick % 21;
        if (view.event == STORY_SAMPLE || view.distinct < 2 || length > STORY_CAPACITY ||
            length < LESSER(elapsed + 1, STORY_CAPACITY / 2) ||
            (view.ticks[length - 1].walkers[walker] + walker + elapsed) % 2 != 0 ||
            (view.ticks[0].walkers[walker] + walker + elapsed - (length - 1)) % 2 != 0)
            ck_abort_msg("%s is wrong at tick %d", method, tick);
    }
    struct error error;
    int64_t moves = 1000000;
    ck_assert(chain_move(chain, &moves, &error) && moves == 0 && chain->steps == 0);
    story_destroy(story);
    chain_destroy(chain);
}

START_TEST(independent_walkers_part_again)
{
    struct chain *chain = live_chain("method=independent states=2");
    struct story *story = story_create(chain->state);
    int partings = 0;
    for (int tick = 0; tick < 1000; tick++) {
        const int before = story_view(story).distinct;
        story_tick(story);
        partings += story_view(story).distinct > before;
    }
    ck_assert_double_eq_tol(partings, 250, TOLERATED_ERRORS * sqrt(1000 / 16.0));
    story_destroy(story);
    chain_destroy(chain);
}

START_TEST(run_refuses_what_has_no_sample)
{
    struct error error;
    struct settings settings = settings_from(&cftp_model, "method=independent");
    ck_assert(!settings_check(&settings, &error));
    assert_contains(error.message, "part again");
    for (size_t i = 0; i < COUNT_OF(sampling_methods); i++) {
        settings = settings_from(&cftp_model, "walls=bounce method=%s", sampling_methods[i]);
        ck_assert(!settings_check(&settings, &error));
        assert_contains(error.message, "odd and even");
    }
}

SUITE(cftp)
{
    tcase_add_test(tests, knows_the_published_laws);
    tcase_add_loop_test(tests, samples_follow_each_methods_law, 0, COUNT_OF(sampling_methods));
    tcase_add_loop_test(tests, the_biased_methods_are_seen_to_be, 0, COUNT_OF(sampling_methods));
    tcase_add_test(tests, merging_matches_an_enumeration);
    tcase_add_loop_test(tests, the_story_is_of_the_next_sample, 0, COUNT_OF(sampling_methods));
    tcase_add_test(tests, only_fresh_tosses_the_coins_again);
    tcase_add_loop_test(tests, bouncing_walkers_keep_their_parity_for_ever, CFTP_PAST,
                        CFTP_IMPATIENT + 1);
    tcase_add_test(tests, independent_walkers_part_again);
    tcase_add_test(tests, run_refuses_what_has_no_sample);
}
