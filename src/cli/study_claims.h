#ifndef CLI_STUDY_CLAIMS_H
#define CLI_STUDY_CLAIMS_H

#include "cli/study_experiments.h"

/* Prints what the study says beside what its experiments gave this time. */
bool study_print_claims(const struct study *study, struct error *error);

#endif
