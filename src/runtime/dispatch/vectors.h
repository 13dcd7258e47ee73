// How wide the vector argument registers can be, which the assembly must know to save them on a miss.
#pragma once
#include "base/compiler.h"

// x86-64: 0 without AVX, else one more than the XGETBV register that says which vector state may be in use.
// AArch64: 1 with SVE, else 0.
HF_HIDDEN extern int hf_wide_vectors;

void hf_wide_vectors_detect(void);
