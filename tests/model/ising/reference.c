#include "model/ising/reference.h"

#include "support/suite.h"

#include <math.h>
#include <string.h>

const char *const shared_observable_names[SHARED_OBSERVABLES] = {
    "energy", "magnetisation", "order", "heat_capacity", "susceptibility", "binder"};

struct settings settings_from_row(const struct model *model, const struct table *table, size_t row,
                                  const char *more)
{
    const bool has_field = strcmp(table->fields[3], "field") == 0;
    return settings_from(model, "size=%sx%s g=%s temp=%s field=%s %s",
                         table_text(table, row, "width"), table_text(table, row, "height"),
                         table_text(table, row, "g"), table_text(table, row, "temp"),
                         has_field ? table_text(table, row, "field") : "0", more);
}

/* The suite `exact` holds the model's exact values against the tables. */
void assert_samples_exactly(struct settings settings, uint64_t steps)
{
    double truth[MAX_OBSERVABLES];
    settings_exact(&settings, truth);
    ck_assert_double_finite(truth[ISING_ENERGY]);
    struct chain *chain = simulate(settings, 1, steps);
    for (size_t i = 0; i < SHARED_OBSERVABLES; i++)
        if (!isnan(truth[i]))
            assert_agrees(chain, shared_observable_names[i], truth[i], 1e-12);
    chain_destroy(chain);
}

int count_differences(const struct lattice *a, const struct lattice *b)
{
    const struct size size = lattice_size(a);
    int count = 0;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            count += lattice_get(a, x, y) != (b && lattice_get(b, x, y));
    return count;
}
