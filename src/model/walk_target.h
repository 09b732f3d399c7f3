/* The distributions that a walker samples, and the parameters that `walk` and `passage` share. */
#ifndef MODEL_WALK_TARGET_H
#define MODEL_WALK_TARGET_H

#include "model/walk.h"

enum { WALK_PARAMETERS = WALK_BOUNDARY + 1 };

/* The bimodal target's peaks lie at plus and minus this many sigma. */
enum { BIMODAL_PEAK = 4 };

extern const struct parameter walk_parameters[WALK_PARAMETERS];

struct target {
    enum walk_target shape;
    double scale; /* sigma, or 1 / lambda */
    double mean, deviation;
};

struct target target_of(const struct settings *settings);

/* -log of the density, up to a constant; infinite outside the support. */
double target_energy(const struct target *target, double x);

/* Unless it was given, puts the start above the mean: far above it, or at it. */
void target_place_start(struct settings *settings, bool far);

bool target_check(const struct settings *settings, struct error *error);
bool target_applies(const struct settings *settings, size_t parameter);
void target_fit_slider(const struct settings *settings, size_t parameter, struct interval *slider);

#endif
