// Adds the names that Darwin's <limits.h> has for the limits of its widest types.
#include_next <limits.h>

#ifndef LONG_LONG_MAX
#define LONG_LONG_MAX __LONG_LONG_MAX__
#define LONG_LONG_MIN (-LONG_LONG_MAX - 1)
#define ULONG_LONG_MAX (LONG_LONG_MAX * 2ULL + 1)
#endif

#ifndef QUAD_MAX
#define QUAD_MAX LONG_LONG_MAX
#define QUAD_MIN LONG_LONG_MIN
#define UQUAD_MAX ULONG_LONG_MAX
#endif

#ifndef SIZE_T_MAX
#define SIZE_T_MAX __SIZE_MAX__
#endif
