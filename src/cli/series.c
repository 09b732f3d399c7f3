#include "cli/series.h"

#include "base/decimal.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct series_file {
    const char *path;
    int descriptor;
    bool created, has_rows;
    off_t length;
    size_t columns[MAX_OBSERVABLES]; /* the measured observables */
    size_t column_count;
    char buffer[BATCH_CAPACITY * MAX_OBSERVABLES * (DECIMAL_CAPACITY + 1)];
};

static bool fail_to_write(const struct series_file *file, struct error *error)
{
    return fail(error, "cannot write '%.200s': %s", file->path, strerror(errno));
}

static bool write_buffer(struct series_file *file, const char *end, struct error *error)
{
    for (const char *next = file->buffer; next < end;) {
        const ssize_t written = write(file->descriptor, next, end - next);
        if (written < 0 && errno != EINTR) {
            fail_to_write(file, error);
            /* Half a number would be read as a wrong one. */
            if (file->created && ftruncate(file->descriptor, file->length) != 0)
                fail(error, "%s; its last row is cut short", error->message);
            return false;
        }
        next += GREATER(written, 0);
    }
    file->length += end - file->buffer;
    return true;
}

static bool open_descriptor(struct series_file *file, struct error *error)
{
    struct stat status;
    if (strcmp(file->path, "-") == 0) {
        file->descriptor = dup(STDOUT_FILENO);
    } else if (stat(file->path, &status) != 0) {
        file->descriptor = open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        file->created = true;
    } else if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)) {
        file->descriptor = open(file->path, O_WRONLY | O_CLOEXEC);
    } else {
        return refuse(error, "'%.200s' exists, and --series never overwrites", file->path);
    }
    return file->descriptor >= 0 || fail_to_write(file, error);
}

static bool write_header(struct series_file *file, const struct settings *settings,
                         struct error *error)
{
    struct observable observables[MAX_OBSERVABLES];
    const size_t count = settings->model->observables(settings, observables);
    char *end = file->buffer;
    for (size_t i = 0; i < count; i++) {
        if (observables[i].quantity.statistic != STATISTIC_MEAN)
            continue;
        file->columns[file->column_count++] = i;
        end = stpcpy(stpcpy(end, observables[i].name), ",");
    }
    end[-1] = '\n';
    return write_buffer(file, end, error);
}

static bool write_rows(void *context, const double *const series[], size_t length,
                       struct error *error)
{
    struct series_file *file = context;
    char *end = file->buffer;
    for (size_t row = 0; row < length; row++) {
        for (size_t i = 0; i < file->column_count; i++) {
            end = decimal_write(end, series[file->columns[i]][row]);
            *end++ = ',';
        }
        end[-1] = '\n';
    }
    if (!write_buffer(file, end, error))
        return false;
    file->has_rows = true;
    return true;
}

bool with_series(const struct invocation *invocation,
                 bool (*work)(const struct invocation *, struct listener, struct error *),
                 struct error *error)
{
    if (!invocation->series)
        return work(invocation, (struct listener){0}, error);
    struct series_file *file = allocate(1, sizeof *file);
    file->path = invocation->series;
    bool good = open_descriptor(file, error);
    if (good) {
        const struct settings settings = grid_combination(&invocation->setup.grid, 0).settings;
        good = write_header(file, &settings, error) &&
               work(invocation, (struct listener){write_rows, file}, error);
        if (close(file->descriptor) != 0 && good)
            good = fail_to_write(file, error);
        if (file->created && !file->has_rows)
            unlink(file->path);
    }
    free(file);
    return good;
}
