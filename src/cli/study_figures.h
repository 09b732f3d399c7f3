#ifndef CLI_STUDY_FIGURES_H
#define CLI_STUDY_FIGURES_H

#include "cli/study_experiments.h"

enum { STUDY_FIGURES = 9 };

/* Its panels have a column for each of a pair of experiments. */
struct study_figure {
    const char *name, *title;
    size_t rows;
    struct plot (*panel)(const struct study *study, size_t row, size_t side);
};

extern const struct study_figure study_figures[STUDY_FIGURES];

#endif
