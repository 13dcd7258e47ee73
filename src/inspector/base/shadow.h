// One word of notes for every 16 bytes of the address space. It finds what a tool knows about an address without a
// lock, and lists everything in order of address. Only the thread that owns some memory writes its marks.
#pragma once
#include "inspector/base/borrowed.h"

// A kind and a 61-bit value; 0 is no mark.
typedef uint64_t Mark;

typedef enum {
    MARK_NONE,
    MARK_MEMORY,   // the start of a block from malloc; the value holds its size and its period
    MARK_OBJECT,   // for leaks; the value of this and the next two is an Allocation
    MARK_DYING,    // an object whose count has reached zero
    MARK_CELL,     // a __block variable
    MARK_CAPTURES, // the second granule of a block; a bit for each captured word that it retained
    MARK_RECORD,   // an object, for trace and check; the value points to the tool's record of it
} MarkKind;

enum { GRANULE = 16, MARK_KIND_BITS = 3, MARK_VALUE_BITS = 64 - MARK_KIND_BITS };

HF_INLINE Mark mark(MarkKind kind, uint64_t value) { return value << MARK_KIND_BITS | kind; }
HF_INLINE MarkKind mark_kind(Mark word) { return (MarkKind)(word & ((1 << MARK_KIND_BITS) - 1)); }
HF_INLINE uint64_t mark_value(Mark word) { return word >> MARK_KIND_BITS; }

// Periods are as in protocol.h. After the last that a mark can hold, all are that one.
enum { BLOCK_SIZE_BITS = 40, LAST_PERIOD = (1 << (MARK_VALUE_BITS - BLOCK_SIZE_BITS)) - 1 };

HF_INLINE Mark memory_mark(size_t size, unsigned period) {
    return mark(MARK_MEMORY, (uint64_t)period << BLOCK_SIZE_BITS | size);
}
HF_INLINE size_t memory_size(Mark word) { return mark_value(word) % ((uint64_t)1 << BLOCK_SIZE_BITS); }
HF_INLINE unsigned memory_period(Mark word) { return (unsigned)(mark_value(word) >> BLOCK_SIZE_BITS); }

// Makes room for the mark if need be.
Mark *shadow_of(const void *address);

// Any word may be passed. One that is not the start of a granule has no mark.
Mark mark_at(const void *address);

// The value of the address's MARK_RECORD, or null.
void *record_of(const void *object);

void shadow_each(void (*visit)(uintptr_t address, Mark *mark, void *context), void *context);
