#include "model/ising/system.h"

#include <math.h>

struct ising_system system_from(const struct settings *settings)
{
    return (struct ising_system){
        .temp = settings->values[ISING_TEMP].real,
        .g = settings->values[ISING_G].real,
        .field = settings->values[ISING_FIELD].real,
        .size = settings->values[ISING_SIZE].size,
    };
}

double system_in_temps(const struct ising_system *system, double energy)
{
    return energy == 0 ? 0 : energy / system->temp;
}

double system_bond_chance(const struct ising_system *system, double strength)
{
    return -expm1(-2 * system_in_temps(system, fabs(strength)));
}

double system_landmark(const struct settings *settings, size_t parameter)
{
    (void)parameter;
    return ISING_CRITICAL_TEMP * fabs(settings->values[ISING_G].real);
}

/* Every loop round the torus has an even number of unlike bonds, so they come in pairs. */
static double energy_spacing(const struct ising_system *system)
{
    if (system->g != 0 && system->field != 0)
        return 0;
    return (4 * fabs(system->g) + 2 * fabs(system->field)) / (double)system_sites(system);
}

size_t system_observables(const struct ising_system *system, struct observable *list)
{
    const double sites = (double)system_sites(system);
    const double per_temp = system->temp > 0 ? 1 / system->temp : INFINITY;
    list[ISING_ENERGY] = (struct observable){.name = "energy", .spacing = energy_spacing(system)};
    list[ISING_MAGNETISATION] = (struct observable){.name = "magnetisation",
                                                    .brief = "magnet.",
                                                    .quantity.follower = true,
                                                    .spacing = 2 / sites};
    list[ISING_ORDER_PARAMETER] = (struct observable){.name = "order", .spacing = 2 / sites};
    list[ISING_HEAT_CAPACITY] = (struct observable){
        .name = "heat_capacity",
        .label = "heat capacity",
        .brief = "heat cap.",
        .quantity = {.statistic = STATISTIC_VARIANCE,
                     .source = ISING_ENERGY,
                     .scale = sites * per_temp * per_temp},
    };
    list[ISING_SUSCEPTIBILITY] = (struct observable){
        .name = "susceptibility",
        .brief = "suscept.",
        .quantity = {.statistic = STATISTIC_VARIANCE,
                     .source = ISING_ORDER_PARAMETER,
                     .scale = sites * per_temp},
    };
    list[ISING_BINDER] = (struct observable){
        .name = "binder",
        .label = "Binder cumulant",
        .brief = "Binder",
        .quantity = {.statistic = STATISTIC_BINDER, .source = ISING_ORDER_PARAMETER},
    };
    return ISING_BINDER + 1;
}

struct measurement system_measure(const struct ising_system *system, struct tally tally)
{
    const int64_t sites = system_sites(system);
    const double bonds = (double)(2 * (tally.unlike - sites)) / (double)sites;
    const double magnetisation = (double)(2 * tally.up - sites) / (double)sites;
    const int64_t ordered = system->g < 0 ? tally.staggered_up : tally.up;
    return (struct measurement){
        /* Adding 0 turns -0 into 0. */
        .energy = system->g * bonds - system->field * magnetisation + 0.0,
        .magnetisation = magnetisation,
        .order = fabs((double)(2 * ordered - sites)) / (double)sites,
    };
}

void system_record(const struct ising_system *system, struct tally tally, struct batch *batch)
{
    const struct measurement measurement = system_measure(system, tally);
    const size_t step = batch->count++;
    batch->series[ISING_ENERGY][step] = measurement.energy;
    batch->series[ISING_MAGNETISATION][step] = measurement.magnetisation;
    batch->series[ISING_ORDER_PARAMETER][step] = measurement.order;
}
