// The inspector's own memory, and its wrappers around the program's allocator.
#pragma once
#include "inspector/base/borrowed.h"

// Zeroed pages that cost nothing until they are touched. No scan for pointers covers them.
void *reserve(size_t size) __attribute__((returns_nonnull));

// The same in huge pages where the system has them, for a large table that is read all over.
void *reserve_densely(size_t size) __attribute__((returns_nonnull));

// Until this is called, each block from malloc is zeroed, so that it holds no stale pointer, and is noted in the
// shadow.
void stop_noting_allocations(void);

// False for what the inspector allocates itself.
bool is_noting_allocations(void);

// From now on this thread allocates from a private arena and frees nothing, because the program's heap may be corrupt
// or locked by a thread that will never run again.
void leave_the_heap(void);

// True while this thread has a block whose contents the shadow does not lead to.
bool is_moving_a_block(void);

// An address in the code of the allocator that is wrapped. 0 if the executable defines malloc itself, which takes
// precedence over ours.
uintptr_t wrapped_allocator(void);
