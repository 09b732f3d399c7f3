#include "model/models.h"

#include "model/cftp.h"
#include "model/integrate.h"
#include "model/ising/ising.h"
#include "model/ising/perfect.h"
#include "model/passage.h"
#include "model/walk.h"

#include <string.h>

const struct model *const models[] = {
    &ising_model, &walk_model, &passage_model, &cftp_model, &perfect_model, &integrate_model, NULL,
};

const struct model *model_named(const char *name)
{
    for (const struct model *const *model = models; *model; model++)
        if (strcmp((*model)->name, name) == 0)
            return *model;
    return NULL;
}
