// Finds the blocks that glibc's malloc has handed out, by the size that it keeps before each.
//
// A block that waits in one of glibc's caches looks as if it were in use. Little but the cache points to it.
#pragma once
#include "inspector/outside/memory.h"

// The bytes of bookkeeping before each block. The header of the next overlaps as many at the block's end.
enum { MALLOC_OVERHEAD = 8 };

typedef struct {
    Ranges blocks;  // in use, in order of address
    Ranges heaps;   // all the memory that malloc manages
    bool has_arena; // false if the program has another malloc
} MallocBlocks;

// `candidates` is the writable memory that has no other known use, and `touched` its parts that are not all zeros.
MallocBlocks find_malloc_blocks(const Memory *memory, const Ranges *candidates, const Ranges *touched);
