#include "cli/run.h"

#include "base/memory.h"
#include "cli/figures.h"
#include "cli/progress.h"
#include "cli/results.h"
#include "cli/series.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* For the last rows after a signal, in case whoever should read them does not. */
enum { SECONDS_OF_GRACE = 5 };

struct run {
    const struct invocation *invocation;
    struct results *results; /* NULL if the series has standard output */
    struct progress progress;
    struct outcome *outcomes; /* kept only for the plots of a scan */
};

static atomic_int interruption;

static void interrupt(int signal_number)
{
    if (atomic_exchange(&interruption, signal_number) == 0)
        alarm(SECONDS_OF_GRACE);
}

static void catch_interruptions(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction catching = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &catching, NULL);
    }
}

static bool watch(void *context, double share)
{
    struct run *run = context;
    progress_show(&run->progress, share);
    return !interruption;
}

static bool receive(void *context, size_t index, struct outcome outcome, struct error *error)
{
    struct run *run = context;
    if (run->progress.visible && isatty(STDOUT_FILENO))
        progress_hide(&run->progress);
    const bool written = !run->results || results_add(run->results, &outcome, error);
    if (run->outcomes)
        run->outcomes[index] = outcome;
    else
        outcome_free(&outcome);
    return written;
}

static bool plot_chain(void *context, struct chain *chain, struct error *error)
{
    struct run *run = context;
    progress_hide(&run->progress);
    return figures_of_chain(run->invocation, chain, error);
}

static bool run_scan(struct run *run, struct listener listener, struct error *error)
{
    const struct invocation *invocation = run->invocation;
    const struct scan scan = {.setup = &invocation->setup,
                              .shard = invocation->shard,
                              .listener = listener,
                              .receive = receive,
                              .inspect = invocation->plot && !run->outcomes ? plot_chain : NULL,
                              .watch = watch,
                              .context = run};
    if (run->results && !results_begin(run->results, error))
        return false;
    catch_interruptions();
    const bool ran = scan_run(&scan, error);
    progress_hide(&run->progress);
    if (!ran || (run->results && !results_end(run->results, error)))
        return false;
    return interruption || !run->outcomes || figures_of_scan(invocation, run->outcomes, error);
}

static bool run_with_outputs(const struct invocation *invocation, struct listener listener,
                             struct error *error)
{
    const struct grid *grid = &invocation->setup.grid;
    const size_t count = grid_count(grid);
    struct run run = {.invocation = invocation, .progress = progress_start(grid->model->name)};
    if (!invocation->series || strcmp(invocation->series, "-") != 0)
        run.results = results_create(&invocation->setup, invocation->format);
    else
        run.progress.wanted = false; /* whatever reads the series may be drawing on the terminal */
    if (invocation->plot && count > 1)
        run.outcomes = allocate(count, sizeof *run.outcomes);

    const bool ran = run_scan(&run, listener, error);

    for (size_t i = 0; run.outcomes && i < count; i++)
        outcome_free(&run.outcomes[i]);
    free(run.outcomes);
    if (run.results)
        results_destroy(run.results);
    return ran;
}

bool run_command(const struct invocation *invocation, struct error *error)
{
    if (invocation->plot && !figures_check_folder(invocation->plot, error))
        return false;
    const bool ran = with_series(invocation, run_with_outputs, error);
    if (ran && interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
    return ran;
}
