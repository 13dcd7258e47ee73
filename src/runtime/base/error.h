// How the runtime reports misuse, and its own broken invariants.
#pragma once
#include "base/compiler.h"

// Both print "holdfast: " and the message as one line on standard error.
HF_COLD __attribute__((format(printf, 1, 2))) void hf_warn(const char *format, ...);
HF_COLD __attribute__((format(printf, 1, 2), noreturn)) void hf_fatal(const char *format, ...);

// HF_CHECKED is 1 in checked builds and 0 in others.
#define hf_assert(condition)                                                                                           \
    (HF_CHECKED && !(condition) ? hf_fatal("%s:%d: broken invariant: %s", __FILE__, __LINE__, #condition) : (void)0)
