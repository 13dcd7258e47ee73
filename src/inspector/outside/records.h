// The headers and side records of the target's objects, which hold their counts and associations.
#pragma once
#include "inspector/outside/target.h"

typedef struct {
    uint64_t references;
    bool is_dying;
} Count;

Count count_in(const Target *target, uint64_t header);

// The address of the record that a header refers to, or 0.
uintptr_t record_in(const Target *target, uint64_t header);

// The parts of memory that hold records, whether free or in use.
Ranges record_ranges(const Target *target);

uintptr_t record_object(const Target *target, uintptr_t record);

// Visits the values that a record holds strongly.
void each_association(const Target *target, uintptr_t record, void (*visit)(uintptr_t value, void *context),
                      void *context);
