/* The spontaneous magnetisation is from C. N. Yang, Phys. Rev. 85, 808 (1952). */
#include "model/ising/exact.h"

#include "base/memory.h"
#include "model/ising/kaufman.h"
#include "model/ising/system.h"

#include <math.h>

enum { MAX_ENUMERATED = 20 };

/* Terms this much smaller than the largest change no sum. */
static const double NEGLIGIBLE = 1e-20;

/* Weighted sums over states. Variances are taken about the likeliest state, so that they stay
 * accurate when all others are rare. */
struct sums {
    const struct ising_system *system;
    struct tally likeliest;
    double weight, energy, energy_squared, magnetisation;
    double order, order_squared, order_second, order_fourth;
};

static double energy_above(const struct ising_system *system, struct tally tally, struct tally base)
{
    return 2 * (system->g * (double)(tally.unlike - base.unlike) -
                system->field * (double)(tally.up - base.up));
}

static void add_states(struct sums *sums, struct tally tally, double weight)
{
    const struct ising_system *system = sums->system;
    const double energy = energy_above(system, tally, sums->likeliest);
    const struct measurement state = system_measure(system, tally);
    const double shift = state.order - system_measure(system, sums->likeliest).order;
    const double square = state.order * state.order;
    sums->weight += weight;
    sums->energy += weight * energy;
    sums->energy_squared += weight * energy * energy;
    sums->magnetisation += weight * state.magnetisation;
    sums->order += weight * shift;
    sums->order_squared += weight * shift * shift;
    sums->order_second += weight * square;
    sums->order_fourth += weight * square * square;
}

static void report(const struct sums *sums, double *values)
{
    const struct ising_system *system = sums->system;
    const struct measurement base = system_measure(system, sums->likeliest);
    const double sites = (double)system_sites(system), total = sums->weight, temp = system->temp;
    const double energy = sums->energy / total, order = sums->order / total;
    values[ISING_ENERGY] = base.energy + energy / sites;
    values[ISING_MAGNETISATION] = sums->magnetisation / total;
    values[ISING_ORDER_PARAMETER] = base.order + order;
    values[ISING_BINDER] = 1 - sums->order_fourth * total / (3 * pow(sums->order_second, 2));
    if (temp == 0)
        return;
    values[ISING_HEAT_CAPACITY] =
        (sums->energy_squared / total - energy * energy) / sites / temp / temp;
    values[ISING_SUSCEPTIBILITY] = sites * (sums->order_squared / total - order * order) / temp;
}

/* The number of states with each tally; unlike bonds come in pairs. */
enum { SPAN = MAX_ENUMERATED + 1, KINDS = SPAN * SPAN * SPAN };

static int kind_of(int unlike, int up, int staggered_up)
{
    return (unlike / 2 * SPAN + up) * SPAN + staggered_up;
}

static struct tally tally_of(int kind)
{
    return (struct tally){kind / (SPAN * SPAN) * 2, kind / SPAN % SPAN, kind % SPAN};
}

/* Walks a Gray code over all sites but the last; the other states are the inverses of these. */
static void count_states(struct size size, uint32_t *counts)
{
    const int width = size.width, sites = width * size.height;
    int neighbours[MAX_ENUMERATED][4] = {0}, colour[MAX_ENUMERATED] = {0};
    int spin[MAX_ENUMERATED] = {0};
    for (int site = 0; site < sites; site++) {
        const int x = site % width;
        neighbours[site][0] = site - x + (x + 1) % width;
        neighbours[site][1] = site - x + (x + width - 1) % width;
        neighbours[site][2] = (site + width) % sites;
        neighbours[site][3] = (site + sites - width) % sites;
        colour[site] = (x + site / width) % 2 ? -1 : 1;
    }
    int unlike = 0, up = 0, staggered_up = sites / 2;
    for (unsigned state = 1; state <= 1U << (sites - 1); state++) {
        counts[kind_of(unlike, up, staggered_up)]++;
        counts[kind_of(unlike, sites - up, sites - staggered_up)]++;
        const int site = __builtin_ctz(state), *const near = neighbours[site];
        const int change = 1 - 2 * spin[site];
        unlike +=
            change * (4 - 2 * (spin[near[0]] + spin[near[1]] + spin[near[2]] + spin[near[3]]));
        up += change;
        staggered_up += change * colour[site];
        spin[site] += change;
    }
}

static struct tally all_down(const struct ising_system *system)
{
    return (struct tally){.staggered_up = system_sites(system) / 2};
}

static void enumerate(const struct ising_system *system, double *values)
{
    uint32_t counts[KINDS] = {0};
    count_states(system->size, counts);
    struct sums sums = {.system = system, .likeliest = all_down(system)};
    for (int kind = 0; kind < KINDS; kind++)
        if (counts[kind] && energy_above(system, tally_of(kind), sums.likeliest) < 0)
            sums.likeliest = tally_of(kind);
    for (int kind = 0; kind < KINDS; kind++)
        if (counts[kind]) {
            const double energy = energy_above(system, tally_of(kind), sums.likeliest);
            add_states(&sums, tally_of(kind),
                       counts[kind] * (energy > 0 ? exp(-energy / system->temp) : 1));
        }
    report(&sums, values);
}

/* At g = 0 the number of spins up is binomial. Its terms are summed outwards from the largest. */
static void free_spins(const struct ising_system *system, double *values)
{
    const int64_t sites = system_sites(system);
    const double bias = system_in_temps(system, system->field);
    const int64_t mode = LESSER((int64_t)((double)(sites + 1) / (1 + exp(-2 * bias))), sites);
    struct sums sums = {.system = system, .likeliest.up = mode};
    add_states(&sums, sums.likeliest, 1);
    for (int way = -1; way <= 1; way += 2) {
        const double odds = exp(2 * bias * way);
        double weight = 1;
        int64_t up = mode;
        for (int64_t left = way > 0 ? sites - mode : mode; left > 0 && weight > NEGLIGIBLE;
             left--) {
            weight *= odds * (double)left / (double)(sites - left + 1);
            up += way;
            add_states(&sums, (struct tally){.up = up}, weight);
        }
    }
    report(&sums, values);
    /* These sums cancel in a weak field. */
    values[ISING_MAGNETISATION] = tanh(bias);
    values[ISING_ENERGY] = 0 - system->field * tanh(bias);
}

static void ground_states(const struct ising_system *system, double *values)
{
    const int64_t sites = system_sites(system);
    const int width = system->size.width, height = system->size.height;
    const double excess = fabs(system->field) + 4 * system->g;
    struct tally tally = all_down(system);
    bool unique = true; /* but for inverting every spin */
    if (excess >= 0) {
        unique = excess > 0;
        if (system->field > 0)
            tally = (struct tally){0, sites, sites - tally.staggered_up};
    } else {
        /* Each row or column of odd length has one bond that cannot be satisfied. */
        const int frustrated = width % 2 * height + height % 2 * width;
        if (frustrated && system->field != 0)
            return;
        unique = !frustrated;
        tally = (struct tally){2 * sites - frustrated, sites / 2, sites};
    }
    if (!unique) {
        values[ISING_ENERGY] = system_measure(system, tally).energy;
        return;
    }
    struct sums sums = {.system = system, .likeliest = tally};
    add_states(&sums, tally, 1);
    report(&sums, values);
}

static void report_thermal(const struct ising_system *system, struct thermal thermal,
                           double *values)
{
    values[ISING_ENERGY] = fabs(system->g) * thermal.energy;
    if (system->temp > 0)
        values[ISING_HEAT_CAPACITY] = thermal.heat_capacity;
}

/* At this coupling every excitation has underflowed, and its square has not overflowed. */
static double coupling(const struct ising_system *system)
{
    return CLAMP(system->g / system->temp, -1e3, 1e3);
}

void ising_exact(const struct settings *settings, double *values)
{
    const struct ising_system system = system_from(settings);
    if (system.g == 0)
        free_spins(&system, values);
    else if (system_sites(&system) <= MAX_ENUMERATED)
        enumerate(&system, values);
    else if (system.temp == 0)
        ground_states(&system, values);
    else if (system.field == 0)
        report_thermal(&system, kaufman_torus(system.size, coupling(&system)), values);
    if (system.field == 0)
        values[ISING_MAGNETISATION] = 0;
}

void ising_guide(const struct settings *settings, double *values)
{
    const struct ising_system system = system_from(settings);
    if (system.g == 0 || system.field != 0)
        return;
    report_thermal(&system, onsager_plane(coupling(&system)), values);
    const double eighth_power = 1 - pow(sinh(2 * coupling(&system)), -4);
    values[ISING_ORDER_PARAMETER] = eighth_power > 1e-12 ? pow(eighth_power, 0.125) : 0;
}
