#include "plot/export.h"

#include "base/memory.h"
#include "plot/export/files.h"
#include "plot/export/gnuplot.h"
#include "plot/export/picture.h"
#include "plot/export/script.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The last of the files is the PNG, which stays empty until gnuplot fills it. */
struct saving {
    struct files files;
    struct gnuplot gnuplot;
    int start_error; /* errno's value, if gnuplot did not start */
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

static struct saving *abandon(struct saving *saving)
{
    files_remove(&saving->files, 0);
    free(saving);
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

struct saving *export_lattice(const char *folder, const char *name, const char *command,
                              const struct lattice *lattice, struct error *error)
{
    struct saving *saving = begin(folder, name, (const char *[]){"pbm", "png", NULL}, error);
    if (!saving)
        return NULL;
    picture_write_pbm(saving->files.streams[0], lattice, command);
    if (!files_close(&saving->files, error))
        return abandon(saving);
    saving->start_error = start_picture(saving, lattice);
    return saving;
}

bool export_ready(struct saving *saving)
{
    return gnuplot_has_finished(&saving->gnuplot);
}

bool export_finish(struct saving *saving, struct text *saved, struct error *error)
{
    struct files *files = &saving->files;
    const size_t png = files->count - 1;
    const int cause = saving->start_error;
    const bool drawn = cause == 0 && gnuplot_finish(&saving->gnuplot, files->paths[png], error);
    if (cause != 0 && cause != ENOENT)
        fail(error, "cannot run gnuplot: %s", strerror(cause));
    if (!drawn)
        files_remove(files, png);
    *saved = files_list(files);
    files_free(files);
    free(saving);
    return drawn || cause == ENOENT;
}
