/* A set of new files that share a name and differ in their extensions. */
#ifndef PLOT_EXPORT_FILES_H
#define PLOT_EXPORT_FILES_H

#include "base/text.h"

#include <stdio.h>

enum { MAX_FILES = 3 };

struct files {
    struct text name; /* without folder or extension */
    size_t count;
    char *paths[MAX_FILES];
    FILE *streams[MAX_FILES]; /* NULL once closed */
};

/* With any parents that it lacks. */
bool files_make_folder(const char *folder, struct error *error);

/* Makes the folder if need be, and creates the files under the first of NAME, NAME-2, ... that is
 * free for them all. `extensions` ends with NULL. A failure leaves nothing to remove or free. */
bool files_create(struct files *files, const char *folder, const char *name,
                  const char *const *extensions, struct error *error);

/* Reports any write to them that failed. */
bool files_close(struct files *files, struct error *error);

/* Deletes and forgets all but the first `kept`. */
void files_remove(struct files *files, size_t kept);
void files_free(struct files *files);

/* "energy-2.csv, .gp, .png" */
struct text files_list(const struct files *files);

#endif
