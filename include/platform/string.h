// Adds what Darwin's <string.h> has and glibc's lacks, or shows only with _GNU_SOURCE. The rest is libbsd's.
#include_next <string.h>

#if !defined(HOLDFAST_STRING_H) && defined(__USE_MISC)
#define HOLDFAST_STRING_H

__BEGIN_DECLS
#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char *destination, const char *source, size_t size);
size_t strlcat(char *destination, const char *source, size_t size);
#ifndef __USE_GNU
char *strcasestr(const char *text, const char *wanted) __THROW;
void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) __THROW;
#endif
#endif
char *strnstr(const char *text, const char *wanted, size_t length);

/// These fill memory with copies of a pattern of 4, 8 or 16 bytes. The last copy may be cut short.
void memset_pattern4(void *memory, const void *pattern, size_t size);
void memset_pattern8(void *memory, const void *pattern, size_t size);
void memset_pattern16(void *memory, const void *pattern, size_t size);
__END_DECLS

#endif
