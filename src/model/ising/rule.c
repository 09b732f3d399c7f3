#include "model/ising/rule.h"

#include "base/memory.h"

#include <math.h>

static const double LEAST_PASS_OVER = 1.0 / (1 << SLICED_DIGITS);

/* At T = 0 this is infinite, unless the energy is 0. */
static double over_temp(double energy, double temp)
{
    if (temp > 0)
        return energy / temp;
    return energy == 0 ? 0 : copysign(INFINITY, energy);
}

static void set_probabilities(struct rule *rule, const struct ising_system *system, bool metropolis)
{
    const double stiffness = over_temp(16 * fabs(system->g), system->temp);
    rule->pass_over = metropolis ? fmax(LEAST_PASS_OVER, exp(-stiffness) / 2) : 0;
    rule->attempt_below = (uint64_t)ldexp(1 - rule->pass_over, 63);
    for (int up = 0; up < 2; up++)
        for (int neighbours = 0; neighbours < NEIGHBOURHOODS; neighbours++) {
            const double local_field = system->g * (2 * neighbours - 4) + system->field;
            const double change = (up ? 2 : -2) * local_field + 0.0;
            const double cost = over_temp(change, system->temp);
            const double probability = metropolis ? fmin(1, exp(-cost)) : 1 / (1 + exp(cost));
            rule->energy_change[up][neighbours] = change;
            rule->probability[up][neighbours] = probability;
            rule->flip_below[up][neighbours] =
                (uint64_t)ldexp((1 - rule->pass_over) * probability, 63);
        }
}

static struct lanes in_every_lane(uint64_t word)
{
    struct lanes lanes;
    for (int lane = 0; lane < CHUNK_WORDS; lane++)
        lanes.word[lane] = word;
    return lanes;
}

/* A chance as its sliced digits, above 32 bits of tail. Chances of 0 and 1 are both exact. */
static uint64_t encode(double chance)
{
    const int64_t scaled = llround(ldexp(chance, SLICED_DIGITS + TAIL_DIGITS));
    const int64_t digits = LESSER(scaled >> TAIL_DIGITS, (1 << SLICED_DIGITS) - 1);
    return (uint64_t)digits << 32 | (uint32_t)(scaled - (digits << TAIL_DIGITS) - 1);
}

static void slice(struct threshold *threshold, uint64_t code)
{
    for (int digit = 0; digit < SLICED_DIGITS; digit++)
        threshold->digits[digit] = in_every_lane(-(code >> (31 + SLICED_DIGITS - digit) & 1));
    threshold->tail = in_every_lane(code << 32 | (uint32_t)code);
}

static double group_chance(const struct rule *rule, int group)
{
    if (rule->grouping == GROUP_BY_SETTING)
        return rule->probability[0][group];
    /* By symmetry the two groups by cost are the first two by uphill spin. */
    return (1 - rule->pass_over) * fmin(rule->probability[0][group], rule->probability[1][group]);
}

void rule_prepare(struct rule *rule, const struct ising_system *system,
                  enum ising_algorithm algorithm)
{
    const bool metropolis = algorithm == ISING_METROPOLIS;
    set_probabilities(rule, system, metropolis);
    rule->grouping = !metropolis          ? GROUP_BY_SETTING
                     : system->field == 0 ? GROUP_BY_COST
                                          : GROUP_BY_UPHILL;
    rule->antiferromagnet = system->g < 0;
    rule->rarely_passes = rule->pass_over == LEAST_PASS_OVER;

    const uint64_t common =
        encode(metropolis ? 1 - rule->pass_over : group_chance(rule, NEIGHBOURHOODS - 1));
    slice(&rule->common, common);
    for (int group = 0; group < NEIGHBOURHOODS; group++) {
        slice(&rule->differences[group], encode(group_chance(rule, group)) ^ common);
        rule->uphill_if_down[group] = in_every_lane(-(uint64_t)(rule->energy_change[0][group] > 0));
    }
}
