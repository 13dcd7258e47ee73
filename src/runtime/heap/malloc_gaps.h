// glibc keeps what free() leaves inside its heap, for later calls of malloc. Objects that came from malloc would reuse
// that memory, and slabs cannot. So while the slabs grow, glibc's heap is looked at now and then. If much of it is
// free, glibc is told to return the free pages. If much is in gaps too small for that, new objects are put into those
// gaps before the slabs grow any further.
#pragma once
#include "base/compiler.h"

// Tells that the slabs have made this many more bytes resident. No lock of the heap may be held.
void hf_malloc_gaps_note_growth(size_t bytes);

// Whether the slabs should leave new objects to malloc rather than grow.
bool hf_malloc_gaps_are_waiting(void);

// Tells that objects of this many bytes in all will be left to malloc.
void hf_malloc_gaps_use(size_t bytes);
