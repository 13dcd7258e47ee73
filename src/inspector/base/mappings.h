// The process's memory map, as the kernel lists it.
#pragma once
#include "inspector/base/borrowed.h"

typedef struct {
    uintptr_t start, end;
    bool is_readable;
    const char *path; // empty for anonymous memory
} Mapping;

typedef struct {
    Mapping *items;
    size_t count;
    char *text;
} Mappings;

Mappings mappings_read(void);
void mappings_free(Mappings *mappings);

// Null if nothing is mapped there.
const Mapping *mapping_at(const Mappings *mappings, uintptr_t address);
