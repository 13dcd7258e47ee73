// On a Mac, -std=c11 and its kin hide nothing of POSIX and BSD. Only asking for a standard by its macro does.
#if defined(__STRICT_ANSI__) && !defined(_DEFAULT_SOURCE) && !defined(_ANSI_SOURCE) &&                                 \
    ((!defined(_POSIX_C_SOURCE) && !defined(_XOPEN_SOURCE)) || defined(_DARWIN_C_SOURCE))
#define _DEFAULT_SOURCE 1
#endif
#include_next <features.h>
