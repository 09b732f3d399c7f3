/* SSE2 or NEON. */
#define KERNEL kernel_baseline
#define TARGET
#define VECTOR_WORDS 2
#include "model/ising/kernel/body.h"
