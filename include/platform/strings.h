// Adds what Darwin's <strings.h> has and glibc's lacks.
#include_next <strings.h>

#if !defined(HOLDFAST_STRINGS_H) && defined(__USE_MISC)
#define HOLDFAST_STRINGS_H

__BEGIN_DECLS
/// The position of the highest bit that is set, counted from 1, or 0 if there is none.
int fls(int value);
int flsl(long value);
int flsll(long long value);
__END_DECLS

#endif
