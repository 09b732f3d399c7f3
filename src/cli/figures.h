/* What `ergodic run --plot` saves. Each file is named on standard error. */
#ifndef CLI_FIGURES_H
#define CLI_FIGURES_H

#include "cli/invocation.h"

/* Makes the folder, so that one that cannot be written fails before the run and not after. */
bool figures_check_folder(const char *folder, struct error *error);

/* A binning curve for each observable, and the lattice if there is one. */
bool figures_of_chain(const struct invocation *invocation, struct chain *chain,
                      struct error *error);

/* Each observable against the scan's axis. `outcomes` is as for scan_chart_plot. */
bool figures_of_scan(const struct invocation *invocation, const struct outcome *outcomes,
                     struct error *error);

#endif
