/* Chains for the tests of models. */
#ifndef SUPPORT_SIMULATE_H
#define SUPPORT_SIMULATE_H

#include "engine/chain.h"

/* From words such as "temp=2.5 size=5x3". */
struct settings settings_from(const struct model *model, const char *format, ...) PRINTF_LIKE(2);

/* A chain that has made `steps` steps with --discard auto. */
struct chain *simulate(struct settings settings, uint64_t seed, uint64_t steps);

struct estimate estimate_named(struct chain *chain, const char *observable);

/* Within TOLERATED_ERRORS, plus `slack` for a truth that is itself approximate. */
void assert_agrees(struct chain *chain, const char *observable, double truth, double slack);

#endif
