/* What the `ising` and `perfect` models share: four parameters and six observables. */
#ifndef MODEL_ISING_SYSTEM_H
#define MODEL_ISING_SYSTEM_H

#include "model/ising/ising.h"
#include "model/ising/layout.h"

/* 2 / ln(1 + sqrt 2): the critical temperature for |g| = 1. */
#define ISING_CRITICAL_TEMP 2.269185314213022

/* Initialisers for a table of parameters: [ISING_TEMP] = ISING_TEMP_PARAMETER. */
#define ISING_TEMP_PARAMETER                                                                    \
    {                                                                                           \
        .name = "temp", .label = "T", .help = "temperature; tc is the critical one for this g", \
        .kind = PARAMETER_REAL, .initial.real = ISING_CRITICAL_TEMP, .limits = {0, 1e6},        \
        .slider = {0, 10}, .slider_step = 0.02, .landmark = "tc"                                \
    }
#define ISING_G_PARAMETER                                                                         \
    {                                                                                             \
        .name = "g", .label = "g", .help = "coupling of neighbours; below 0, an antiferromagnet", \
        .kind = PARAMETER_REAL, .initial.real = 1, .limits = {-1e3, 1e3}, .slider = {-2, 2},      \
        .slider_step = 0.05                                                                       \
    }
#define ISING_FIELD_PARAMETER                                                                  \
    {                                                                                          \
        .name = "field", .label = "h", .help = "magnetic field; above 0, it favours spins up", \
        .kind = PARAMETER_REAL, .initial.real = 0, .limits = {-1e3, 1e3}, .slider = {-2, 2},   \
        .slider_step = 0.02                                                                    \
    }
#define ISING_SIZE_PARAMETER                                                                \
    {                                                                                       \
        .name = "size", .label = "size", .help = "sides of the lattice, which wraps round", \
        .kind = PARAMETER_SIZE, .initial.size = {32, 32}, .limits = {2, MAX_SIDE},          \
        .slider = {2, MAX_SIDE}, .slider_step = 0.1, .logarithmic = true, .restarts = true  \
    }

struct ising_system {
    double temp, g, field;
    struct size size;
};

struct ising_system system_from(const struct settings *settings);

static inline int64_t system_sites(const struct ising_system *system)
{
    return (int64_t)system->size.width * system->size.height;
}

/* An energy over T. At T = 0 that is 0 or infinite. */
double system_in_temps(const struct ising_system *system, double energy);

/* That a satisfied coupling of this strength, g or the field, joins its ends in a cluster. */
double system_bond_chance(const struct ising_system *system, double strength);

/* Half the energy that a spin saves by being up. */
static inline double system_local_field(const struct ising_system *system, int neighbours_up)
{
    return system->g * (2 * neighbours_up - 4) + system->field;
}

/* A model's `landmark`: the critical temperature for its g. */
double system_landmark(const struct settings *settings, size_t parameter);

/* Lists the observables from ISING_ENERGY to ISING_BINDER, and returns their number. */
size_t system_observables(const struct ising_system *system, struct observable *list);

struct measurement {
    double energy, magnetisation, order;
};

struct measurement system_measure(const struct ising_system *system, struct tally tally);

/* Appends one step to the batch. The caller first writes its own series, at `batch->count`. */
void system_record(const struct ising_system *system, struct tally tally, struct batch *batch);

#endif
