// Adds what Darwin's <stdio.h> has and glibc's shows only with _GNU_SOURCE.
#include_next <stdio.h>

#if !defined(HOLDFAST_STDIO_H) && defined(__USE_MISC) && !defined(__USE_GNU) && !__GLIBC_PREREQ(2, 38)
#define HOLDFAST_STDIO_H

__BEGIN_DECLS
int asprintf(char **result, const char *format, ...) __THROWNL __printflike(2, 3);
int vasprintf(char **result, const char *format, __gnuc_va_list arguments) __THROWNL __printflike(2, 0);
__END_DECLS

#endif
