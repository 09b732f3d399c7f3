#include "cli/study.h"

#include "base/memory.h"
#include "cli/figures.h"
#include "cli/study_claims.h"
#include "cli/study_figures.h"
#include "model/ising/ising.h"
#include "plot/export.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* As run from within the folder, so that the files do not depend on where they are. */
static struct text repeating_command(const struct study_options *options)
{
    return text_of("ergodic study . --seed %" PRIu64 " --order %s%s", options->seed,
                   ising_model.parameters[ISING_ORDER].choices[options->order],
                   options->quick ? " --quick" : "");
}

static struct saving *start_saving(const struct study_figure *design, const struct study *study,
                                   const struct study_options *options, struct error *error)
{
    const size_t count = design->rows * PAIR;
    struct plot *plots = allocate(count, sizeof *plots);
    for (size_t i = 0; i < count; i++)
        plots[i] = design->panel(study, i / PAIR, i % PAIR);
    const struct text command = repeating_command(options);
    const struct figure figure = {.name = design->name,
                                  .title = design->title,
                                  .command = command.chars,
                                  .plots = plots,
                                  .plot_count = count,
                                  .columns = PAIR};
    struct saving *saving = export_figure(options->folder, &figure, error);
    for (size_t i = 0; i < count; i++)
        plot_free(&plots[i]);
    free(plots);
    return saving;
}

/* Keeps as many gnuplots busy as there are threads. */
static bool save_figures(const struct study *study, const struct study_options *options,
                         struct error *error)
{
    struct saving *savings[STUDY_FIGURES] = {0};
    bool saved = true;
    for (int started = 0, finished = 0; finished < started || (saved && started < STUDY_FIGURES);) {
        struct text files;
        if (saved && started < LESSER(finished + options->threads, STUDY_FIGURES)) {
            savings[started] = start_saving(&study_figures[started], study, options, error);
            saved = savings[started] != NULL;
            started += saved;
        } else if (export_finish(savings[finished++], &files, error)) {
            printf("%s\n", files.chars);
        } else {
            saved = false;
        }
    }
    return saved;
}

bool study_run(const struct study_options *options, struct error *error)
{
    if (!figures_check_folder(options->folder, error))
        return false;
    struct study study;
    bool done = study_plan(&study, options, error) &&
                study_simulate(&study, options->threads, error) &&
                save_figures(&study, options, error);
    if (done) {
        printf("\nSeed %" PRIu64 ", %s sweeps%s.\n\n", options->seed,
               ising_model.parameters[ISING_ORDER].choices[options->order],
               options->quick ? ", short runs" : "");
        done = study_print_claims(&study, error);
    }
    study_free(&study);
    return done;
}
