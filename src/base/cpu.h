/* What the processor offers. A hot loop is written once, as an always-inlined function, and wrapped
 * once for each instruction set; every wrapper must give the same result, bit for bit. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt")))
#else
#define TARGET_AVX2
#define TARGET_AVX512
#endif

enum instruction_set { ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

extern const char *const instruction_set_names[ISA_COUNT];

/* The best that the processor has, or the lower one that ERGODIC_ISA names. */
enum instruction_set cpu_instruction_set(void);

/* The cores that this process may use. */
int cpu_count(void);

#endif
