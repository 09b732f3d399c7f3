/* The nine figures of R. Campion, An Investigation of Markov Chain Monte-Carlo Methods (2022). */
#ifndef CLI_STUDY_H
#define CLI_STUDY_H

#include "base/error.h"

#include <stdint.h>

struct study_options {
    const char *folder;
    bool quick; /* shorter runs, for a first look */
    int order;  /* of the sites in a sweep: a choice of the Ising model's parameter */
    uint64_t seed;
    int threads;
};

/* Writes the figures into the folder, then prints the study's claims beside what was measured. */
bool study_run(const struct study_options *options, struct error *error);

#endif
