#include "cli/analyse.h"

#include "base/memory.h"
#include "cli/report.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* Each column has an analysis of its own, since each may have its own transient. */
struct columns {
    struct reader *reader;
    struct analysis **analyses;
    size_t count;
    uint64_t rows;
};

static void add_rows(struct columns *columns, struct rows rows, uint64_t discard)
{
    for (; columns->count < reader_column_count(columns->reader); columns->count++) {
        columns->analyses = make_room(columns->analyses, columns->count, sizeof(struct analysis *));
        columns->analyses[columns->count] =
            analysis_create(&(struct quantity){.statistic = STATISTIC_MEAN}, 1, discard);
    }
    for (size_t i = 0; i < columns->count; i++)
        analysis_add(columns->analyses[i], &rows.columns[i], rows.length);
    columns->rows += rows.length;
}

static bool read_all(struct columns *columns, uint64_t discard, struct error *error)
{
    enum reading reading;
    do {
        struct rows rows;
        reading = reader_read(columns->reader, &rows, error);
        add_rows(columns, rows, discard);
        if (reading == READING_WAITING)
            poll(&(struct pollfd){.fd = reader_descriptor(columns->reader), .events = POLLIN}, 1,
                 -1);
    } while (reading == READING_ROWS || reading == READING_WAITING);
    if (reading == READING_FAILED)
        return false;
    return discard == DISCARD_AUTO || discard < columns->rows ||
           refuse(error, "--discard %" PRIu64 " leaves none of the %" PRIu64 " rows", discard,
                  columns->rows);
}

/* CSV has the columns of `run`. A table leaves out those that would be empty. */
static void name_summary_columns(struct report *report)
{
    if (!report_is_table(report)) {
        report_column(report, "seed", ALIGN_RIGHT, 0);
        report_column(report, "steps", ALIGN_RIGHT, 0);
        report_result_columns(report);
        return;
    }
    static const char *const numbers[] = {"value", "error", "tau", "kept", "discarded"};
    report_column(report, "observable", ALIGN_LEFT, 0);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        report_column(report, numbers[i], ALIGN_RIGHT, 0);
    report_column(report, "verdict", ALIGN_LEFT, 0);
}

static void report_summary(struct report *report, const char *name, const struct estimate *estimate)
{
    if (!report_is_table(report)) {
        const struct result result = result_of("", estimate);
        report_literal(report, "");
        report_count(report, estimate->kept + estimate->discarded);
        report_result(report, name, &result);
        return;
    }
    report_text(report, name);
    report_number(report, estimate->value, estimate->error);
    report_number(report, estimate->error, estimate->error);
    report_number(report, estimate->tau, 10 * estimate->tau_error);
    report_count(report, estimate->kept);
    report_count(report, estimate->discarded);
    report_literal(report, verdict_name(estimate->verdict));
}

/* The names are pyblock's. */
static void name_level_columns(struct report *report)
{
    static const char *const numbers[] = {"level",    "n",       "mean",
                                          "variance", "std_err", "std_err_err"};
    report_column(report, "observable", ALIGN_LEFT, 0);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        report_column(report, numbers[i], ALIGN_RIGHT, 0);
    if (report_is_table(report))
        report_column(report, "", ALIGN_LEFT, 0);
}

static void report_levels(struct report *report, const char *name, const struct estimate *estimate)
{
    for (size_t i = 0; i < estimate->level_count; i++) {
        const struct level *level = &estimate->levels[i];
        report_text(report, name);
        report_count(report, i);
        report_count(report, level->bins);
        report_number(report, level->mean, estimate->error);
        report_number(report, level->variance, NAN);
        report_number(report, level->error, estimate->levels[0].error_of_error);
        report_number(report, level->error_of_error, estimate->levels[0].error_of_error);
        if (report_is_table(report))
            report_literal(report, (int)i == estimate->plateau ? "plateau" : "");
    }
}

static bool report_all(const struct columns *columns, const struct analyse_options *options,
                       struct error *error)
{
    struct report *report = report_create(stdout, options->csv ? FORMAT_CSV : FORMAT_TABLE);
    (options->levels ? name_level_columns : name_summary_columns)(report);
    for (size_t i = 0; i < columns->count; i++) {
        struct estimate estimate;
        analysis_estimate(columns->analyses[i], 0, &estimate);
        (options->levels ? report_levels : report_summary)(
            report, reader_column_name(columns->reader, i), &estimate);
    }
    const bool written = report_flush(report, error);
    report_destroy(report);
    return written;
}

static bool analyse_all(struct reader *reader, const struct analyse_options *options,
                        struct error *error)
{
    struct columns columns = {.reader = reader};
    const bool done =
        read_all(&columns, options->discard, error) && report_all(&columns, options, error);
    for (size_t i = 0; i < columns.count; i++)
        analysis_destroy(columns.analyses[i]);
    free(columns.analyses);
    return done;
}

bool analyse_run(const struct analyse_options *options, struct error *error)
{
    struct reader *reader =
        reader_open(&(struct reader_options){.file = options->file,
                                             .columns = options->columns,
                                             .column_count = options->column_count,
                                             .eager = options->live},
                    error);
    if (!reader)
        return false;
    const struct live_request request = {
        .display = options->display, .reader = reader, .discard = options->discard};
    bool done;
    if (isatty(reader_descriptor(reader)) && (options->live || !options->file))
        done = refuse(error, "analyse needs a file, or numbers piped to it");
    else
        done = options->live ? live_run(&request, error) : analyse_all(reader, options, error);
    reader_close(reader);
    return done;
}
