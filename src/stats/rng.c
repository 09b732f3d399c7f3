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
