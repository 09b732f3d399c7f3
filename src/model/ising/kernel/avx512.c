#include "model/ising/kernel/kernel.h"

#ifdef __x86_64__
#define KERNEL kernel_avx512
#define TARGET TARGET_AVX512
#define VECTOR_WORDS 8
#include "model/ising/kernel/body.h"
#endif
