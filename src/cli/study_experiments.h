/* The simulations behind the study's figures. */
#ifndef CLI_STUDY_EXPERIMENTS_H
#define CLI_STUDY_EXPERIMENTS_H

#include "cli/study.h"
#include "engine/scan.h"
#include "plot/plot.h"
#include "stats/histogram.h"

/* Each comes as a pair: the normal target and the exponential one, g = 1 and g = -1, or one
 * dimension and ten. The comments give the rows and the columns of the results. */
enum experiment_name {
    EXPERIMENT_HISTOGRAMS, /* delta */
    EXPERIMENT_PASSAGES,   /* delta, start */
    EXPERIMENT_BINNING,    /* one run */
    EXPERIMENT_STEPS,      /* delta, sigma or lambda */
    EXPERIMENT_ISING,      /* T, algorithm */
    EXPERIMENT_HOT,        /* T */
    EXPERIMENT_QUENCHES,   /* low T, seed */
    EXPERIMENT_CRITICAL,   /* one run */
    EXPERIMENT_INTEGRALS,  /* function, method */
    EXPERIMENT_COUNT
};

enum { PAIR = 2, FIRST_IN_HISTORY = 1000 };

/* What is kept of a run that is shown by itself. */
struct detail {
    struct chain *chain;
    struct histogram *histogram; /* of the first observable, if that is measured */
    struct curve history;        /* its estimate whenever the steps have doubled */
};

struct experiment {
    struct grid grid;
    uint64_t steps, discard;
    size_t rows, columns;
    struct outcome *outcomes; /* row by row */
    struct detail *details;   /* likewise, or NULL */
};

struct study {
    struct experiment experiments[EXPERIMENT_COUNT][PAIR];
};

/* The study must be freed even if planning it fails. */
bool study_plan(struct study *study, const struct study_options *options, struct error *error);
bool study_simulate(struct study *study, int threads, struct error *error);
void study_free(struct study *study);

const struct result *experiment_result(const struct experiment *experiment, size_t row,
                                       size_t column, const char *observable);
double experiment_parameter(const struct experiment *experiment, size_t row, size_t column,
                            size_t parameter);

/* By what factor a method of integration cuts the variance. */
double experiment_gain(const struct experiment *integrals, size_t function, size_t method);

#endif
