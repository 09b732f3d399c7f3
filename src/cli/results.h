/* The rows that `ergodic run` prints on standard output. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "cli/report.h"

struct results;

/* The setup is borrowed. */
struct results *results_create(const struct setup *setup, enum format format);
void results_destroy(struct results *results);

/* Each writes at once, and reports a failure to. */
bool results_begin(struct results *results, struct error *error);
bool results_add(struct results *results, const struct outcome *outcome, struct error *error);
bool results_end(struct results *results, struct error *error);

#endif
