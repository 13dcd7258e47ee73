// Adds what Darwin's <stdlib.h> has and glibc's lacks. Most of it is libbsd's.
#include_next <stdlib.h>

#if !defined(HOLDFAST_STDLIB_H) && defined(__USE_MISC)
#define HOLDFAST_STDLIB_H
#include <stdint.h>

__BEGIN_DECLS
#if !__GLIBC_PREREQ(2, 36)
uint32_t arc4random(void);
void arc4random_buf(void *bytes, size_t size);
uint32_t arc4random_uniform(uint32_t limit);
#endif
void arc4random_stir(void);

const char *getprogname(void);
void setprogname(const char *name);

/// Like realloc, but frees the memory if it fails.
void *reallocf(void *memory, size_t size);
long long strtonum(const char *text, long long least, long long most, const char **error);

int heapsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
int mergesort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#ifdef __BLOCKS__
void qsort_b(void *items, size_t count, size_t size,
             __attribute__((noescape)) int (^compare)(const void *, const void *));
void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                __attribute__((noescape)) int (^compare)(const void *, const void *));
#endif
__END_DECLS

#ifdef __clang__
/// Darwin's order of arguments. With _GNU_SOURCE, glibc's is there too.
extern __attribute__((overloadable)) void qsort_r(void *items, size_t count, size_t size, void *context,
                                                  int (*compare)(void *context, const void *,
                                                                 const void *)) __asm__("darwin_qsort_r");
#endif

#endif
