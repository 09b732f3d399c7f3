/* The AVX-512 kernel's source and width, for any processor. */
#pragma GCC diagnostic ignored "-Wpsabi"

#define KERNEL kernel_wide
#define TARGET
#define VECTOR_WORDS 8
#include "model/ising/kernel/body.h"
