// A Mac shows all of POSIX, X/Open and BSD, even with -std=c11, unless a program asks for one standard by its macro.
// _GNU_SOURCE would go too far: it changes the type of strerror_r.
#if !defined(_FEATURES_H) && !defined(_GNU_SOURCE) && !defined(_ANSI_SOURCE) &&                                        \
    (defined(_DARWIN_C_SOURCE) || (!defined(_POSIX_C_SOURCE) && !defined(_XOPEN_SOURCE)))
#pragma push_macro("_XOPEN_SOURCE")
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#endif
#include_next <features.h>
#pragma pop_macro("_XOPEN_SOURCE")
#else
#include_next <features.h>
#endif
