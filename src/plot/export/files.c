#include "plot/export/files.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool files_make_folder(const char *folder, struct error *error)
{
    char *path = duplicate(folder);
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777); /* if this matters, the last will fail too */
        *slash = '/';
    }
    free(path);
    return mkdir(folder, 0777) == 0 || errno == EEXIST ||
           fail(error, "cannot make the folder %.300s: %s", folder, strerror(errno));
}

/* The name may come from a column of the user's. It must not leave the folder, or hide. */
static struct text safe_name(const char *name)
{
    struct text safe = text_of("%.100s", *name ? name : "plot");
    for (char *at = safe.chars; *at; at++)
        if (!isascii((unsigned char)*at) ||
            !(isalnum((unsigned char)*at) || (at > safe.chars && strchr("-.", *at))))
            *at = '_';
    return safe;
}

static char *path_of(const char *folder, const char *name, const char *extension)
{
    struct text_stream path;
    fprintf(text_stream_open(&path), "%s%s%s.%s", folder,
            folder[strlen(folder) - 1] == '/' ? "" : "/", name, extension);
    return text_stream_close(&path);
}

/* Returns errno's value for the first that cannot be created, or 0. */
static int create_all(struct files *files, const char *folder, const char *const *extensions)
{
    for (; extensions[files->count]; files->count++) {
        char *path = path_of(folder, files->name.chars, extensions[files->count]);
        FILE *stream = fopen(path, "wxe");
        if (!stream) {
            const int cause = errno;
            free(path);
            files_remove(files, 0);
            return cause;
        }
        files->paths[files->count] = path;
        files->streams[files->count] = stream;
    }
    return 0;
}

bool files_create(struct files *files, const char *folder, const char *name,
                  const char *const *extensions, struct error *error)
{
    *files = (struct files){0};
    if (!files_make_folder(folder, error))
        return false;
    int cause = EEXIST;
    for (unsigned copy = 1; cause == EEXIST; copy++) {
        files->name = safe_name(name);
        if (copy > 1)
            text_append(&files->name, "-%u", copy);
        cause = create_all(files, folder, extensions);
    }
    return cause == 0 || fail(error, "cannot write in %.300s: %s", folder, strerror(cause));
}

bool files_close(struct files *files, struct error *error)
{
    bool written = true;
    for (size_t i = 0; i < files->count; i++) {
        const bool sound = !ferror(files->streams[i]);
        if ((fclose(files->streams[i]) != 0 || !sound) && written)
            written = fail(error, "cannot write %.300s: %s", files->paths[i], strerror(errno));
        files->streams[i] = NULL;
    }
    return written;
}

void files_remove(struct files *files, size_t kept)
{
    while (files->count > kept) {
        const size_t last = --files->count;
        if (files->streams[last])
            fclose(files->streams[last]);
        unlink(files->paths[last]);
        free(files->paths[last]);
    }
}

void files_free(struct files *files)
{
    while (files->count > 0)
        free(files->paths[--files->count]);
}

struct text files_list(const struct files *files)
{
    struct text list = files->name;
    for (size_t i = 0; i < files->count; i++)
        text_append(&list, "%s%s", i ? ", " : "", strrchr(files->paths[i], '.'));
    return list;
}
