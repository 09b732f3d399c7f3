#include "engine/setup.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "engine/list.h"
#include "stats/rng.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const char *const view_names[VIEW_COUNT] = {"default", "binning", "autocorrelation", "histogram",
                                            "tau"};

uint64_t fresh_seed(void)
{
    enum {
        LOWEST = 100000000
    }; /* nine digits, so that a thousand jobs are unlikely to share one */
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t bits = rng_derive(rng_derive(now.tv_sec, now.tv_nsec), getpid());
    return LOWEST + bits % (9 * LOWEST);
}

struct setup setup_default(struct grid grid)
{
    return (struct setup){.grid = grid,
                          .discard = DISCARD_AUTO,
                          .threads = cpu_count(),
                          .versus = NO_PARAMETER,
                          .swing = NO_PARAMETER,
                          .swing_range = {NAN, NAN}};
}

void setup_free(struct setup *setup)
{
    grid_free(&setup->grid);
}

bool setup_applies(const struct setup *setup, size_t parameter)
{
    for (size_t i = 0, count = grid_count(&setup->grid); i < count; i += setup->grid.seed_count) {
        struct settings settings = grid_combination(&setup->grid, i).settings;
        if (settings_applies(&settings, parameter))
            return true;
        if (setup->versus != NO_PARAMETER) {
            settings_set(&settings, setup->versus, setup->versus_value);
            return settings_applies(&settings, parameter);
        }
    }
    return false;
}

void setup_show(struct setup *setup, const char *observables)
{
    snprintf(setup->observable, sizeof setup->observable, "%s", observables);
}

bool setup_shows(const struct setup *setup, const char *observable)
{
    return !*setup->observable ||
           strstr(text_of(",%s,", setup->observable).chars, text_of(",%s,", observable).chars);
}

uint64_t setup_steps(const struct setup *setup, const struct settings *settings)
{
    return setup->steps ? setup->steps : settings_default_steps(settings);
}

static void print_grid(FILE *file, const struct setup *setup)
{
    const struct grid *grid = &setup->grid;
    fprintf(file, "ergodic %s%s", grid->use == USE_RUN ? "run " : "", grid->model->name);
    for (size_t i = 0; i < grid->model->parameter_count; i++) {
        if (grid->lists[i].count == 0 || !setup_applies(setup, i))
            continue;
        fprintf(file, " --%s ", grid->model->parameters[i].name);
        list_print(file, grid, i);
    }
    fputs(" --seed ", file);
    list_print_seeds(file, grid);
}

static void print_live_options(FILE *file, const struct setup *setup)
{
    const struct parameter *parameters = setup->grid.model->parameters;
    if (setup->speed > 0)
        fprintf(file, " --speed %s", isinf(setup->speed) ? "max" : text_exact(setup->speed).chars);
    if (setup->versus != NO_PARAMETER)
        fprintf(file, " --versus %s=%s", parameters[setup->versus].name,
                parameter_format(&parameters[setup->versus], setup->versus_value).chars);
    if (setup->swing == NO_PARAMETER)
        return;
    fprintf(file, " --swing %s", parameters[setup->swing].name);
    if (!isnan(setup->swing_range.low))
        fprintf(file, "=%s:%s", text_exact(setup->swing_range.low).chars,
                text_exact(setup->swing_range.high).chars);
}

char *setup_command(const struct setup *setup)
{
    struct text_stream command;
    FILE *file = text_stream_open(&command);
    print_grid(file, setup);
    if (setup->steps)
        fprintf(file, " --steps %" PRIu64, setup->steps);
    if (setup->discard != DISCARD_AUTO)
        fprintf(file, " --discard %" PRIu64, setup->discard);
    if (*setup->observable)
        fprintf(file, " --observable %s", setup->observable);
    if (setup->view != VIEW_DEFAULT)
        fprintf(file, " --view %s", view_names[setup->view]);
    if (setup->grid.use == USE_LIVE)
        print_live_options(file, setup);
    return text_stream_close(&command);
}
