// Tables of interned names. A name is never removed, so finding one takes no lock.
#pragma once
#include "base/checkers.h"
#include "base/memory.h"
#include "base/table.h"
#include <string.h>

typedef struct {
    const char *self; // points at `text`; with `null`, this makes a name an untyped selector as it stands
    const char *null;
    void *_Atomic value; // what the name stands for in its table
    char text[];
} HfName;

typedef struct {
    HfTable table;
    HfArena arena; // its own, so that names made one after another lie side by side
} HfNames;

#define HF_NAMES_INITIALIZER                                                                                           \
    {                                                                                                                  \
        .table = {.lock_free_reads = true }                                                                            \
    }

HfName *hf_name_find(const HfNames *names, const char *text);
HfName *hf_name_intern(HfNames *names, const char *text);
// The same for a caller that holds HF_LOCK_NAMES, because it has many names to add.
HfName *hf_name_intern_locked(HfNames *names, const char *text);

// The value of a name, or null if it has none or `text` is null.
void *hf_name_value(const HfNames *names, const char *text);

// A copy of the text that is never freed. Equal texts share one.
const char *hf_lasting_text(const char *text);

// Most names that differ do so at once, or after a leading underscore.
HF_INLINE bool hf_same_text(const char *a, const char *b) {
    return a == b || (a[0] == b[0] && (!a[0] || (a[1] == b[1] && strcmp(a, b) == 0)));
}

enum { HF_SMALLEST_PAGE = 4096 };

// The name whose own text is at this address, or null for any other pointer into mapped memory. A name is known by its
// pointer to itself, which always lies in the same page as the start of its text.
HF_UNCHECKED_READS static inline HfName *hf_name_at(const char *text) {
    const size_t offset = offsetof(HfName, text);
    uintptr_t address = (uintptr_t)text;
    if (address % 16 != offset % 16 || address % HF_SMALLEST_PAGE < offset) return NULL;
    HfName *name = (HfName *)(text - offset);
    return name->self == text ? name : NULL;
}
