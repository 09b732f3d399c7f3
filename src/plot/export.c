#include "plot/export.h"

#include "base/memory.h"
#include "plot/export/files.h"
#include "plot/export/gnuplot.h"
#include "plot/export/picture.h"
#include "plot/export/script.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The last of the files is the PNG, which stays empty until gnuplot fills it. */
struct saving {
    struct files files;
    struct gnuplot gnuplot;
    int start_error; /* errno's value, if gnuplot did not start */

    /* A large lattice takes half a second to write, so a thread does that from a copy. The rest is
     * the thread's until `written` is set. */
    struct lattice *snapshot;
    char *command;
    pthread_t writer;
    atomic_bool written;
    struct error failure;
};

static struct saving *begin(const char *folder, const char *name, const char *const *extensions,
                            struct error *error)
{
    struct saving *saving = allocate(1, sizeof *saving);
    if (files_create(&saving->files, folder, name, extensions, error))
        return saving;
    free(saving);
    return NULL;
}

static void destroy(struct saving *saving)
{
    files_free(&saving->files);
    lattice_destroy(saving->snapshot);
    free(saving->command);
    free(saving);
}

static struct saving *abandon(struct saving *saving)
{
    files_remove(&saving->files, 0);
    destroy(saving);
    return NULL;
}

struct saving *export_figure(const char *folder, const struct figure *figure, struct error *error)
{
    enum { CSV, SCRIPT };
    struct saving *saving =
        begin(folder, figure->name, (const char *[]){"csv", "gp", "png", NULL}, error);
    if (!saving)
        return NULL;
    struct files *files = &saving->files;
    script_write_data(files->streams[CSV], figure);
    script_write(files->streams[SCRIPT], figure, files->name.chars);
    if (!files_close(files, error))
        return abandon(saving);
    saving->start_error = gnuplot_start(&saving->gnuplot, files->paths[SCRIPT], NULL, NULL);
    return saving;
}

/* Returns errno's value. */
static int start_picture(struct saving *saving, const struct lattice *lattice)
{
    FILE *script = tmpfile(), *png = fopen(saving->files.paths[1], "r+e");
    if (script)
        picture_write_script(script, lattice);
    const bool ready = script && png && fseek(script, 0, SEEK_SET) == 0 && !ferror(script);
    const int cause = ready ? gnuplot_start(&saving->gnuplot, NULL, script, png) : EIO;
    if (script)
        fclose(script);
    if (png)
        fclose(png);
    return cause;
}

static void *write_lattice(void *context)
{
    struct saving *saving = context;
    picture_write_pbm(saving->files.streams[0], saving->snapshot, saving->command);
    if (files_close(&saving->files, &saving->failure))
        saving->start_error = start_picture(saving, saving->snapshot);
    saving->written = true;
    return NULL;
}

/* Signals are for the caller's thread. Returns errno's value. */
static int start_writer(struct saving *saving)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int cause = pthread_create(&saving->writer, NULL, write_lattice, saving);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

struct saving *export_lattice(const char *folder, const char *name, const char *command,
                              const struct lattice *lattice, struct error *error)
{
    struct saving *saving = begin(folder, name, (const char *[]){"pbm", "png", NULL}, error);
    if (!saving)
        return NULL;
    saving->command = duplicate(command);
    saving->snapshot = lattice_create(lattice_size(lattice));
    if (saving->snapshot)
        lattice_copy(saving->snapshot, lattice);
    const int cause = saving->snapshot ? start_writer(saving) : ENOMEM;
    if (cause == 0)
        return saving;
    fail(error, "cannot save the lattice: %s", strerror(cause));
    return abandon(saving);
}

bool export_ready(struct saving *saving)
{
    return (!saving->snapshot || saving->written) && gnuplot_has_finished(&saving->gnuplot);
}

bool export_finish(struct saving *saving, struct text *saved, struct error *error)
{
    if (saving->snapshot)
        pthread_join(saving->writer, NULL);
    if (saving->failure.fault != FAULT_NONE) {
        *error = saving->failure;
        *saved = (struct text){""};
        abandon(saving);
        return false;
    }
    struct files *files = &saving->files;
    const size_t png = files->count - 1;
    const int cause = saving->start_error;
    const bool drawn = cause == 0 && gnuplot_finish(&saving->gnuplot, files->paths[png], error);
    if (cause != 0 && cause != ENOENT)
        fail(error, "cannot run gnuplot: %s", strerror(cause));
    if (!drawn)
        files_remove(files, png);
    *saved = files_list(files);
    destroy(saving);
    return drawn || cause == ENOENT;
}
