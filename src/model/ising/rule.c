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
            const double change = (up ? 2 : -2) * system_local_field(system, neighbours) + 0.0;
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

/* By symmetry, the two groups by cost are the first two by uphill spin. */
static double group_chance(const struct rule *rule, int group)
{
    const double rise = rule->probability[0][group], fall = rule->probability[1][group];
    return rule->grouping == GROUP_BY_SETTING ? rise : fmin(rise, fall);
}

static void set_groups(struct rule *rule)
{
    const double attempt = 1 - rule->pass_over;
    const uint64_t common = encode(
        rule->grouping == GROUP_BY_SETTING ? group_chance(rule, NEIGHBOURHOODS - 1) : attempt);
    slice(&rule->common, common);
    for (int group = 0; group < NEIGHBOURHOODS; group++) {
        slice(&rule->differences[group], encode(attempt * group_chance(rule, group)) ^ common);
        rule->uphill_if_down[group] = -(uint64_t)(rule->energy_change[0][group] > 0);
    }
}

static int coin_for(struct rule *rule, double *chances, double chance)
{
    for (int coin = 0; coin < rule->coin_count; coin++)
        if (chances[coin] == chance)
            return coin;
    chances[rule->coin_count] = chance;
    slice(&rule->coins[rule->coin_count], encode(chance));
    return rule->coin_count++;
}

static void set_coins(struct rule *rule)
{
    /* The first is certain, and needs no tossing. */
    double chances[MAX_COINS] = {1};
    rule->coin_count = 1;
    rule->attempt_coin = coin_for(rule, chances, 1 - rule->pass_over);
    for (int group = 0; group < NEIGHBOURHOODS; group++)
        rule->neighbourhood_coin[group] = coin_for(rule, chances, group_chance(rule, group));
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
    set_groups(rule);
    set_coins(rule);
}
