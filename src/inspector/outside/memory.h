// A copy of another program's memory. Nothing in it can be trusted: its threads were stopped anywhere, and a core file
// may be damaged. So every read is checked.
#pragma once
#include "inspector/outside/ranges.h"

typedef struct {
    Range range;
    const char *bytes;
} Region;

// It starts out as {0}.
typedef struct {
    Region *items;
    size_t count;
} Regions;

typedef struct {
    Regions data;      // what the program can have changed
    Regions constants; // the read-only parts of its images, from their files
    Ranges writable;   // each lies within one region of the data
    Ranges touched;    // the parts of those that can hold anything but zeros
} Memory;

// Regions must be added in order of address; returns false for one that is not. The bytes are borrowed.
bool regions_add(Regions *regions, Range range, const char *bytes);

// Null unless all of them are there.
const void *memory_bytes(const Memory *memory, uintptr_t address, size_t size);

// An unsigned number of at most 8 bytes, or 0 if it is not there.
uint64_t memory_number(const Memory *memory, uintptr_t address, size_t size);

static inline uintptr_t memory_word(const Memory *memory, uintptr_t address) {
    return memory_number(memory, address, sizeof(uintptr_t));
}

// Null unless the text and its final zero are there.
const char *memory_text(const Memory *memory, uintptr_t address);
