// The functions of Darwin's <stdlib.h>, <string.h> and <strings.h> that neither glibc nor libbsd has.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef int (^Comparison)(const void *, const void *);

static int compare_with_block(const void *left, const void *right, void *block) {
    return ((Comparison)block)(left, right);
}

void qsort_b(void *items, size_t count, size_t size, __attribute__((noescape)) Comparison compare) {
    qsort_r(items, count, size, compare_with_block, (void *)compare);
}

__attribute__((overloadable)) void qsort_r(void *items, size_t count, size_t size, void *context,
                                           int (*compare)(void *context, const void *, const void *)) {
    qsort_b(items, count, size, ^(const void *left, const void *right) {
        return compare(context, left, right);
    });
}

typedef struct {
    const void *key;
    Comparison compare;
} Search;

static int compare_with_key(const void *context, const void *item) {
    const Search *search = context;
    return search->compare(search->key, item);
}

void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                __attribute__((noescape)) Comparison compare) {
    Search search = {key, compare};
    return bsearch(&search, items, count, size, compare_with_key);
}

static void fill(char *memory, size_t size, const void *pattern, size_t pattern_size) {
    for (; size >= pattern_size; size -= pattern_size) memory = mempcpy(memory, pattern, pattern_size);
    memcpy(memory, pattern, size);
}

void memset_pattern4(void *memory, const void *pattern, size_t size) { fill(memory, size, pattern, 4); }
void memset_pattern8(void *memory, const void *pattern, size_t size) { fill(memory, size, pattern, 8); }
void memset_pattern16(void *memory, const void *pattern, size_t size) { fill(memory, size, pattern, 16); }

int flsll(long long value) {
    if (value == 0) return 0;
    return (int)sizeof value * CHAR_BIT - __builtin_clzll((unsigned long long)value);
}

int flsl(long value) { return flsll(value); }
int fls(int value) { return flsll((unsigned)value); }
