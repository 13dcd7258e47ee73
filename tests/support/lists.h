// An assertion about the lists that the runtime's copy functions return.
#pragma once
#include "check.h"

// `call` is given `&count`. The list must end with a null entry, and be null if empty. `name` turns `item` into a C
// string, and `expected` is all of those in alphabetical order.
#define CHECK_LIST(call, name, expected)                                                                               \
    do {                                                                                                               \
        unsigned count = 99;                                                                                           \
        __auto_type list = call;                                                                                       \
        const char *names[64];                                                                                         \
        CHECK(count < 64 && !list == !count && (!list || !*(void **)(void *)&list[count]));                            \
        for (unsigned index = 0; index < count; index++) {                                                             \
            __auto_type item = list[index];                                                                            \
            names[index] = name;                                                                                       \
        }                                                                                                              \
        note_sorted(names, count);                                                                                     \
        CHECK_NOTES(expected);                                                                                         \
        free((void *)list);                                                                                            \
    } while (0)

#define CHECK_EMPTY(call)                                                                                              \
    do {                                                                                                               \
        unsigned count = 99;                                                                                           \
        CHECK(!(call) && count == 0);                                                                                  \
    } while (0)

// For a C string that the caller must free.
#define CHECK_COPIED_TEXT(call, expected)                                                                              \
    do {                                                                                                               \
        char *copied = call;                                                                                           \
        CHECK_TEXT(copied, expected);                                                                                  \
        free(copied);                                                                                                  \
    } while (0)

CHECK_FUNCTION int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

CHECK_FUNCTION void note_sorted(const char **names, unsigned count) {
    qsort((void *)names, count, sizeof *names, compare_names);
    for (unsigned index = 0; index < count; index++) note("%s", names[index]);
}
