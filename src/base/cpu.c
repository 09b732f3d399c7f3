#include "base/cpu.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const instruction_set_names[ISA_COUNT] = {"baseline", "avx2", "avx512"};

static enum instruction_set best_instruction_set(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return ISA_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return ISA_AVX2;
#endif
    return ISA_BASELINE;
}

enum instruction_set cpu_instruction_set(void)
{
    const enum instruction_set best = best_instruction_set();
    const char *forced = getenv("ERGODIC_ISA");
    for (enum instruction_set set = ISA_BASELINE; forced && set < best; set++)
        if (strcmp(forced, instruction_set_names[set]) == 0)
            return set;
    return best;
}

int cpu_count(void)
{
#ifdef HAVE_SCHED_GETAFFINITY
    /* A batch system grants a job only some of the machine's cores. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}
