#include "base/memory.h"
#include "model/walker.h"
#include "support/command.h"
#include "support/simulate.h"
#include "support/suite.h"
#include "support/table.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_randist.h>
#include <math.h>

static const char *const targets[] = {
    "target=normal sigma=2 delta=3",
    "target=exponential lambda=0.5 delta=3",
    "target=exponential lambda=3 delta=1 boundary=reflect",
    "target=bimodal sigma=0.5 delta=4",
    "target=bimodal sigma=2 delta=5",
};

/* The table is good to 0.5%, and a plateau misses a few per cent of a long tail's slowest modes. */
static const double TAU_ACCURACY = 0.05;

static void assert_tau(struct chain *chain, const char *observable, double truth)
{
    const struct estimate estimate = estimate_named(chain, observable);
    ck_assert_double_lt(estimate.tau_error, 0.1 * truth);
    ck_assert_double_eq_tol(estimate.tau, truth,
                            TOLERATED_ERRORS * estimate.tau_error + TAU_ACCURACY * truth);
}

static void assert_exact_values_are_met(struct chain *chain)
{
    for (size_t i = 0; i < chain->observable_count; i++) {
        const char *name = chain->observables[i].name;
        const double exact = estimate_named(chain, name).exact;
        if (i != WALK_ACCEPTANCE || !isnan(exact))
            assert_agrees(chain, name, exact, 0);
    }
}

START_TEST(matches_the_transition_operator)
{
    const struct table *table = table_reference("walk.csv");
    for (size_t row = 0; row < table->rows; row++) {
        const struct settings settings = settings_from(
            &walk_model, "target=%s boundary=%s delta=%s", table_text(table, row, "target"),
            table_text(table, row, "boundary"), table_text(table, row, "delta"));
        const double steps = fmax(100000 * table_number(table, row, "tau_x"), 2e6);
        struct chain *chain = simulate(settings, 1, (uint64_t)steps);
        ck_assert_double_eq_tol(estimate_named(chain, "acceptance").exact,
                                table_number(table, row, "acceptance"), 1e-4);
        assert_exact_values_are_met(chain);
        assert_tau(chain, "x", table_number(table, row, "tau_x"));
        assert_tau(chain, "f", table_number(table, row, "tau_f"));
        chain_destroy(chain);
    }
}

START_TEST(meets_the_exact_values_at_any_scale)
{
    static const char *const cases[] = {
        "sigma=1e-6 delta=3e-6",
        "sigma=30 delta=100 start=-1500",
        "target=exponential lambda=1e6 delta=3e-6 start=0",
        "target=exponential lambda=0.03 delta=100 boundary=reflect",
        "target=bimodal sigma=1e6 delta=1e7",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct chain *chain = simulate(settings_from(&walk_model, "%s", cases[i]), 1, 1 << 20);
        assert_exact_values_are_met(chain);
        chain_destroy(chain);
    }
}

static double textbook_density(const struct settings *settings, double x)
{
    const double sigma = settings->values[WALK_SIGMA].real;
    switch (settings->values[WALK_TARGET].integer) {
    case WALK_NORMAL:
        return gsl_ran_gaussian_pdf(x, sigma);
    case WALK_EXPONENTIAL:
        return gsl_ran_exponential_pdf(x, 1 / settings->values[WALK_LAMBDA].real);
    default:
        return (gsl_ran_gaussian_pdf(x - 4 * sigma, sigma) +
                gsl_ran_gaussian_pdf(x + 4 * sigma, sigma)) /
               2;
    }
}

START_TEST(every_decision_is_the_textbook_one)
{
    const struct settings settings = settings_from(&walk_model, "%s", targets[_i]);
    struct walker walker;
    walker_begin(&walker, &settings, 1);
    for (int step = 0; step < 500000; step++) {
        double x, accepted;
        walker_look_ahead(&walker, 1, &x, &accepted);
        const double y = walker_proposal(&walker, 0, walker.x);
        const double ratio = textbook_density(&settings, y) / textbook_density(&settings, walker.x);
        const bool accepts = exp(walker.log_uniforms[walker.used]) < ratio;
        if (accepted != accepts || x != (accepts ? y : walker.x))
            ck_abort_msg("wrong from %g to %g at step %d", walker.x, y, step);
        walker_take(&walker, &x, 1);
    }
}

static double f_times_density(double x, void *context)
{
    const struct settings *settings = context;
    const bool normal = settings->values[WALK_TARGET].integer == WALK_NORMAL;
    return walk_density(settings, x) * (normal ? exp(-x) : 2 * gsl_ran_ugaussian_pdf(x));
}

START_TEST(the_mean_of_f_is_its_integral)
{
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(256);
    for (int power = -6; power <= 6; power++)
        for (int exponential = 0; exponential < 2; exponential++) {
            struct settings settings = settings_from(
                &walk_model, exponential ? "target=exponential lambda=1e%d" : "sigma=1e%d", power);
            const gsl_function integrand = {f_times_density, &settings};
            const double end = 40 * fmin(1, target_of(&settings).scale);
            const double integral = gsl_integration_glfixed(&integrand, 0, end, rule);
            double exact[MAX_OBSERVABLES];
            settings_exact(&settings, exact);
            ck_assert_double_eq_tol(exact[WALK_F], integral, 1e-11 * integral);
        }
    gsl_integration_glfixed_table_free(rule);
}

/* The view after each step is the truth that a view after many steps is held against. */
START_TEST(the_view_is_the_same_at_any_speed)
{
    enum { STEPS = 2100 };
    const struct settings settings = settings_from(&walk_model, "%s start=40", targets[_i]);
    struct chain *slow = simulate(settings, 1, 0), *fast = simulate(settings, 1, STEPS);
    const struct walk_view view = walk_view(fast->state);
    ck_assert_uint_eq(view.proposal_count, WALK_REMEMBERED);
    const struct target target = target_of(&settings);
    int64_t passage[PASSAGE_GOALS] = {NOT_YET, NOT_YET, NOT_YET, NOT_YET};
    for (int step = 1; step <= STEPS; step++) {
        struct error error;
        const double before = walk_view(slow->state).x;
        ck_assert(chain_move(slow, &(int64_t){1}, &error));
        const struct walk_view now = walk_view(slow->state);
        for (int goal = 0; goal < PASSAGE_GOALS; goal++) {
            const double distance = goal ? fabs(now.x - target.mean) : now.x - target.mean;
            if (passage[goal] == NOT_YET && distance <= goal * target.deviation)
                passage[goal] = step;
        }
        if (STEPS - step >= WALK_REMEMBERED)
            continue;
        const struct proposal proposal = view.proposals[STEPS - step];
        ck_assert_double_eq(proposal.from, before);
        ck_assert_double_eq(proposal.to, now.proposals[0].to);
        ck_assert_double_eq(proposal.accepted ? proposal.to : before, now.x);
        const double ratio =
            textbook_density(&settings, proposal.to) / textbook_density(&settings, before);
        ck_assert_double_eq_tol(proposal.probability, fmin(ratio, 1), 1e-12);
        ck_assert_double_eq_tol(walk_density(&settings, proposal.to),
                                textbook_density(&settings, proposal.to), 1e-12);
    }
    ck_assert_mem_eq(view.passage, passage, sizeof passage);
    ck_assert_double_eq(estimate_named(slow, "x2").value, estimate_named(fast, "x2").value);
    chain_destroy(slow);
    chain_destroy(fast);
}

START_TEST(a_running_walker_takes_any_new_target)
{
    struct chain *chain = simulate(settings_from(&walk_model, "start=-20"), 1, 10);
    ck_assert_double_lt(walk_view(chain->state).x, 0);
    for (size_t i = 1; i < COUNT_OF(targets) - 1; i++) {
        const double x = walk_view(chain->state).x;
        const struct settings settings = settings_from(&walk_model, "%s", targets[i]);
        struct error error;
        ck_assert(chain_can_change(chain, &settings) && chain_change(chain, &settings, &error));
        ck_assert_double_eq(walk_view(chain->state).x, fabs(x));
        ck_assert(chain_run(chain, chain->steps + 200000, INFINITY, &error));
        assert_exact_values_are_met(chain);
    }
    chain_destroy(chain);
}

START_TEST(the_start_follows_the_target)
{
    struct settings run = settings_from(&walk_model, "target=exponential lambda=4");
    ck_assert_double_eq(run.values[WALK_START].real, 0.25);
    struct interval slider;
    walk_model.fit_slider(&run, WALK_START, &slider);
    ck_assert(slider.low == 0 && slider.high == 12.75);
    ck_assert(!settings_applies(&run, WALK_SIGMA) && settings_applies(&run, WALK_BOUNDARY));

    struct settings live = settings_default(&walk_model, USE_LIVE);
    settings_set(&live, WALK_SIGMA, (union value){.real = 3});
    ck_assert_double_eq(live.values[WALK_START].real, 15);
    ck_assert(!settings_applies(&live, WALK_LAMBDA) && !settings_applies(&live, WALK_BOUNDARY));
}

START_TEST(refuses_what_it_cannot_walk)
{
    struct error error;
    struct settings settings = settings_from(&walk_model, "target=exponential start=-1");
    ck_assert(!settings_check(&settings, &error));
    assert_contains(error.message, "--start takes 0 or more");
    settings = settings_from(&walk_model, "delta=1e-9 start=1e9");
    ck_assert(!settings_check(&settings, &error));
    assert_contains(error.message, "lost in rounding");
    ck_assert(!settings_parse(&settings, WALK_DELTA, "1e-300", &error));
}

SUITE(walk)
{
    tcase_add_test(tests, matches_the_transition_operator);
    tcase_add_test(tests, meets_the_exact_values_at_any_scale);
    tcase_add_loop_test(tests, every_decision_is_the_textbook_one, 0, COUNT_OF(targets));
    tcase_add_test(tests, the_mean_of_f_is_its_integral);
    tcase_add_loop_test(tests, the_view_is_the_same_at_any_speed, 0, COUNT_OF(targets));
    tcase_add_test(tests, a_running_walker_takes_any_new_target);
    tcase_add_test(tests, the_start_follows_the_target);
    tcase_add_test(tests, refuses_what_it_cannot_walk);
}
