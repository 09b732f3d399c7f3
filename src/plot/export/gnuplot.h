/* gnuplot as a child process, and text in its language. */
#ifndef PLOT_EXPORT_GNUPLOT_H
#define PLOT_EXPORT_GNUPLOT_H

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

/* All zeros is a gnuplot that has finished, or was never started. */
struct gnuplot {
    pid_t process;
    FILE *messages;
    int status;
};

/* Runs the script at this path, or else the one that `input` holds, with its standard output going
 * to `output`, which may be NULL. Returns errno's value: ENOENT if gnuplot is not installed. */
int gnuplot_start(struct gnuplot *gnuplot, const char *script, FILE *input, FILE *output);

bool gnuplot_has_finished(struct gnuplot *gnuplot);

/* Waits, and checks that the picture at this path is whole. */
bool gnuplot_finish(struct gnuplot *gnuplot, const char *picture, struct error *error);

/* Writes a string in single quotes, inside which gnuplot substitutes nothing. */
void gnuplot_put_string(FILE *script, const char *text);

/* Writes a command that shows the text as it is, so that x_1 has no subscript. */
void gnuplot_put_text(FILE *script, const char *command, const char *text, const char *options);

/* Writes "# text", in a way that suits both a script and the header of a PBM file. */
void gnuplot_put_comment(FILE *file, const char *text);

#endif
