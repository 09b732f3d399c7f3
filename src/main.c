#include "cli/analyse.h"
#include "cli/completions.h"
#include "cli/help.h"
#include "cli/run.h"
#include "cli/series.h"
#include "cli/study.h"
#include "cli/syllabus.h"

#include <gsl/gsl_errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>

/* Printed last of all, when the screen has been left and cannot wipe it. */
static struct error last_words;

static void print_last_words(void)
{
    if (last_words.fault != FAULT_NONE)
        fprintf(stderr, "ergodic: %s\n", last_words.message);
}

/* GSL's own handler aborts. */
static void leave_on_gsl_error(const char *reason, const char *file, int line, int code)
{
    fail(&last_words, "GSL failed in %s, line %d: %s (%s)", file, line, reason, gsl_strerror(code));
    exit(FAULT_FAILURE);
}

static bool open_screen(const struct invocation *invocation, struct listener listener,
                        struct error *error)
{
    struct syllabus syllabus;
    struct live_request request = {.display = invocation->display, .listener = listener};
    bool good = syllabus_load(&syllabus, error);
    if (invocation->command == COMMAND_LIVE)
        request.setup = &invocation->setup;
    else if (good && invocation->operand)
        good = (request.lesson = syllabus_choose(&syllabus, invocation->operand, error)) != NULL;
    request.lessons = syllabus.lessons;
    request.lesson_count = syllabus.count;
    good = good && live_run(&request, error);
    syllabus_free(&syllabus);
    return good;
}

static bool list_lessons(struct error *error)
{
    struct syllabus syllabus;
    const bool loaded = syllabus_load(&syllabus, error);
    if (loaded)
        syllabus_print(&syllabus);
    syllabus_free(&syllabus);
    return loaded;
}

static bool analyse(const struct invocation *invocation, struct error *error)
{
    const struct analyse_options options = {
        .file = invocation->operand,
        .columns = invocation->columns,
        .column_count = invocation->column_count,
        .levels = invocation->levels,
        .live = invocation->live,
        .csv = format_for(stdout, invocation->format) == FORMAT_CSV,
        .discard = invocation->setup.discard,
        .display = invocation->display,
    };
    return analyse_run(&options, error);
}

static bool study(const struct invocation *invocation, struct error *error)
{
    const struct study_options options = {
        .folder = invocation->operand,
        .quick = invocation->quick,
        .order = invocation->order,
        .seed = invocation->setup.grid.seeds[0],
        .threads = invocation->setup.threads,
    };
    return study_run(&options, error);
}

static bool perform(const struct invocation *invocation, struct error *error)
{
    if (invocation->help || invocation->version) {
        invocation->help ? help_print(invocation) : version_print();
        return true;
    }
    switch (invocation->command) {
    case COMMAND_RUN:
        return run_command(invocation, error);
    case COMMAND_ANALYSE:
        return analyse(invocation, error);
    case COMMAND_STUDY:
        return study(invocation, error);
    case COMMAND_COMPLETIONS:
        return completions_print(invocation->operand, error);
    default:
        return invocation->list ? list_lessons(error) : with_series(invocation, open_screen, error);
    }
}

int main(int argc, char *argv[])
{
    /* Only the character set: a decimal comma would break options and CSV. */
    setlocale(LC_CTYPE, "");
    /* A file that outgrows its limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
    atexit(print_last_words);
    gsl_set_error_handler(leave_on_gsl_error);

    struct invocation invocation;
    struct error error = {0};
    if (!invocation_parse(&invocation, FROM_SHELL, argv + 1, argc > 0 ? argc - 1 : 0, &error) ||
        !perform(&invocation, &error) || !output_flush(stdout, &error))
        last_words = error;
    invocation_free(&invocation);
    return (int)last_words.fault;
}
