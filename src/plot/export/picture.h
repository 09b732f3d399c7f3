/* A lattice as a picture: black where a spin is up. */
#ifndef PLOT_EXPORT_PICTURE_H
#define PLOT_EXPORT_PICTURE_H

#include "model/ising/lattice.h"

#include <stdio.h>

/* One pixel a site. */
void picture_write_pbm(FILE *file, const struct lattice *lattice, const char *command);

/* A script, data included, that draws a PNG on standard output. A small lattice is scaled up, and a
 * large one is shown by majority blocks. */
void picture_write_script(FILE *script, const struct lattice *lattice);

#endif
