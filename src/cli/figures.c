#include "cli/figures.h"

#include "base/memory.h"
#include "cli/words.h"
#include "model/ising/perfect.h"
#include "plot/charts.h"
#include "plot/export.h"
#include "plot/export/files.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool figures_check_folder(const char *folder, struct error *error)
{
    if (!files_make_folder(folder, error))
        return false;
    /* With "/." at its end, the name of a plain file fails. */
    struct text_stream stream;
    fprintf(text_stream_open(&stream), "%s/.", folder);
    char *path = text_stream_close(&stream);
    const bool writable = access(path, W_OK | X_OK) == 0 ||
                          fail(error, "cannot write in '%.200s': %s", folder, strerror(errno));
    free(path);
    return writable;
}

/* The command that makes the figures again, in the folder that it is run from. The caller frees. */
static char *repeating_command(const struct invocation *invocation)
{
    struct text_stream stream;
    FILE *file = text_stream_open(&stream);
    char *command = setup_command(&invocation->setup);
    fputs(command, file);
    free(command);
    if (invocation->shard.count)
        fprintf(file, " --shard %" PRIu64 "/%" PRIu64, invocation->shard.index + 1,
                invocation->shard.count);
    fputs(" --plot .", file);
    return text_stream_close(&stream);
}

static bool finish(const char *folder, struct saving *saving, struct error *error)
{
    struct text saved;
    if (!saving || !export_finish(saving, &saved, error))
        return false;
    struct text shown = text_of("%s", folder);
    text_make_printable(shown.chars);
    fprintf(stderr, "saved in %s: %s\n", shown.chars, saved.chars);
    return true;
}

/* Frees the plot. */
static bool save_plot(const struct invocation *invocation, const char *name, struct plot *plot,
                      struct error *error)
{
    char *command = repeating_command(invocation);
    const struct figure figure = {
        .name = name, .command = command, .plots = plot, .plot_count = 1, .columns = 1};
    const bool saved =
        finish(invocation->plot, export_figure(invocation->plot, &figure, error), error);
    free(command);
    plot_free(plot);
    return saved;
}

static bool save_binning(const struct invocation *invocation, struct chain *chain, size_t index,
                         struct error *error)
{
    const struct observable *observable = &chain->observables[index];
    struct estimate estimate;
    chain_estimate(chain, index, &estimate);
    const char *label = observable_label(observable);
    struct text title =
        text_of("%s = %s", label, text_rounded(estimate.value, estimate.error).chars);
    if (estimate.error > 0 && isfinite(estimate.tau))
        text_append(&title, " ± %s, τ = %s", text_rounded(estimate.error, estimate.error).chars,
                    text_rounded(estimate.tau, estimate.tau_error).chars);
    text_append(&title, " (%s)", verdict_name(estimate.verdict));
    struct plot plot = plot_create(title.chars, "bin size", "error of the mean");
    chart_binning(&plot, &estimate, curve_colour(0), "");
    return save_plot(invocation, text_of("binning-%s", observable->name).chars, &plot, error);
}

static bool save_lattice(const struct invocation *invocation, struct chain *chain,
                         struct error *error)
{
    const struct model *model = chain->settings.model;
    if (model != &ising_model && model != &perfect_model)
        return true;
    const struct lattice *lattice =
        model == &ising_model ? ising_spins(chain->state) : perfect_view(chain->state).sample;
    char *command = repeating_command(invocation);
    const bool saved =
        finish(invocation->plot,
               export_lattice(invocation->plot, "lattice", command, lattice, error), error);
    free(command);
    return saved;
}

bool figures_of_chain(const struct invocation *invocation, struct chain *chain, struct error *error)
{
    for (size_t i = 0; i < chain->observable_count; i++) {
        const struct observable *observable = &chain->observables[i];
        if (!observable->hidden && setup_shows(&invocation->setup, observable->name) &&
            !save_binning(invocation, chain, i, error))
            return false;
    }
    return save_lattice(invocation, chain, error);
}

bool figures_of_scan(const struct invocation *invocation, const struct outcome *outcomes,
                     struct error *error)
{
    const struct setup *setup = &invocation->setup;
    struct words names = {.count = 0};
    for (size_t i = 0, count = grid_count(&setup->grid); i < count; i++)
        for (size_t j = 0; j < outcomes[i].result_count; j++)
            if (setup_shows(setup, outcomes[i].results[j].name))
                words_add(&names, outcomes[i].results[j].name);

    const bool tau = setup->view == VIEW_TAU;
    struct scan_chart *chart = scan_chart_create(&setup->grid);
    bool saved = true;
    for (size_t i = 0; saved && i < names.count; i++) {
        struct plot plot = scan_chart_plot(chart, outcomes, names.items[i], tau, INFINITY);
        const struct text name = text_of("%s%s", tau ? "tau-" : "", names.items[i]);
        saved = save_plot(invocation, name.chars, &plot, error);
    }
    scan_chart_destroy(chart);
    return saved;
}
