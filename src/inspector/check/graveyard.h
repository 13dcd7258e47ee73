// Keeps the memory of dead objects, oldest out first, so that a later use of one can be recognised.
//
// Each word after the isa is overwritten with its own address, moved into the kernel's half of the address space.
// Following such a value faults, and the faulting address names the object and the ivar that it was read from.
#pragma once
#include "inspector/check/life.h"

// A word of a dead object.
typedef struct {
    const Life *life; // null for none
    size_t offset;
} Remains;

// Not initialised. The graveyard takes it back with the object.
Life *life_allocate(void);

// Returns a word that the program has written to, if it comes upon one while making room.
Remains graveyard_bury(Life *life);

// Whether the word at an address has been overwritten as above.
bool is_poisoned(const void *address);

// For a process that is about to end: makes the other threads wait at their next allocation or death.
void graveyard_close(void);

// These two search all of the dead, and need it closed.

// The word that a pointer was read from, given an address at or a little past that pointer.
Remains graveyard_find_poison(uintptr_t pointer);

Remains graveyard_find_write(void);
