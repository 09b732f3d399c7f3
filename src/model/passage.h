/* How long walkers take to come in from their start. A step is one walker, and the observables are
 * the goals of `enum passage_goal`. */
#ifndef MODEL_PASSAGE_H
#define MODEL_PASSAGE_H

#include "model/model.h"

extern const struct model passage_model;

#endif
