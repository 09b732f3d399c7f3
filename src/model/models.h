#ifndef MODEL_MODELS_H
#define MODEL_MODELS_H

#include "model/model.h"

/* Every model, the default first; ends with NULL. */
extern const struct model *const models[];

/* NULL if no model has this name. */
const struct model *model_named(const char *name);

#endif
