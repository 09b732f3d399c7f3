/* Figures on disk: NAME.csv, a gnuplot script NAME.gp and, if gnuplot is installed, NAME.png. */
#ifndef PLOT_EXPORT_H
#define PLOT_EXPORT_H

#include "model/ising/lattice.h"
#include "plot/plot.h"

struct figure {
    const char *name;    /* of the files; -2, -3, ... is added if any of them exists */
    const char *title;   /* or NULL */
    const char *command; /* that repeats it */
    const struct plot *plots;
    size_t plot_count;
    size_t columns; /* of plots */
};

/* Files that are written, and a picture that gnuplot may still be drawing. */
struct saving;

/* Both create the folder if need be, never overwrite, and return NULL after a failed write. A
 * lattice is copied and then written meanwhile, so its failed write shows in export_finish. */
struct saving *export_figure(const char *folder, const struct figure *figure, struct error *error);
struct saving *export_lattice(const char *folder, const char *name, const char *command,
                              const struct lattice *lattice, struct error *error);

/* Whether export_finish would return at once. */
bool export_ready(struct saving *saving);

/* Waits for gnuplot and frees `saving`. `saved` names the files: "energy-2.csv, .gp, .png". If
 * gnuplot failed, the others are kept; if it is not installed, that is no failure. */
bool export_finish(struct saving *saving, struct text *saved, struct error *error);

#endif
