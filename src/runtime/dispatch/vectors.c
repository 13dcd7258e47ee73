#include "dispatch/vectors.h"

int hf_wide_vectors;

#ifdef __x86_64__
#include <cpuid.h>

void hf_wide_vectors_detect(void) {
    enum { XSAVE_LEAF = 0xD, HAS_XGETBV1 = 1 << 2 };
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE) || !(c & bit_AVX)) return;
    // Register 1 tells what is in use now, and register 0 only what the kernel has enabled.
    __cpuid_count(XSAVE_LEAF, 1, a, b, c, d);
    hf_wide_vectors = a & HAS_XGETBV1 ? 2 : 1;
}
#else
#include <sys/auxv.h>

void hf_wide_vectors_detect(void) { hf_wide_vectors = (getauxval(AT_HWCAP) & HWCAP_SVE) != 0; }
#endif
