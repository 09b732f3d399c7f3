#include "model/ising/kernel/kernel.h"

#ifdef __x86_64__
#define KERNEL kernel_avx2
#define TARGET TARGET_AVX2
#define VECTOR_WORDS 4
#include "model/ising/kernel/body.h"
#endif
