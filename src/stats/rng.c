#include "stats/rng.h"

#include "base/memory.h"

static uint64_t split_mix(uint64_t *counter)
{
    uint64_t bits = *counter += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

uint64_t rng_derive(uint64_t key, uint64_t label)
{
    uint64_t counter = split_mix(&key) ^ label;
    return split_mix(&counter);
}

struct rng rng_seeded(uint64_t key)
{
    struct rng rng;
    for (size_t word = 0; word < COUNT_OF(rng.state); word++)
        rng.state[word] = split_mix(&key);
    return rng;
}

static void set_for_gsl(void *rng, unsigned long seed)
{
    *(struct rng *)rng = rng_seeded(seed);
}

static unsigned long next_for_gsl(void *rng)
{
    return (unsigned long)(rng_next(rng) >> 32);
}

static double uniform_for_gsl(void *rng)
{
    return rng_uniform(rng);
}

gsl_rng rng_for_gsl(struct rng *rng)
{
    static const gsl_rng_type xoshiro = {
        .name = "xoshiro256++",
        .max = UINT32_MAX,
        .size = sizeof(struct rng),
        .set = set_for_gsl,
        .get = next_for_gsl,
        .get_double = uniform_for_gsl,
    };
    return (gsl_rng){.type = &xoshiro, .state = rng};
}
