// Objects whose header has size class 0: those that are too large or too aligned for the others, those that got no
// slot, and all objects while a tool watches malloc. Each lies inside a block, which is a slot if it fits one and
// otherwise comes from malloc.
//
// The word before the header is a cookie: the object's address, scrambled, plus its distance into the block. That tells
// it from an object that the program placed itself. Freeing clears it, so a tool outside the process can find every
// large object by searching memory for cookies.
#pragma once
#include "heap/slot.h"

#define HF_COOKIE_SCRAMBLER 0xC3A5C85C97CB3127U // by exclusive or

// Objects can be aligned to less than 2 to this power.
enum { HF_LOG2_ALIGNMENT_LIMIT = 12 };

// How far before its object a cookie lies, and how far into its block an object can.
enum { HF_COOKIE_DISTANCE = 16, HF_LARGEST_COOKIE_OFFSET = 1 << HF_LOG2_ALIGNMENT_LIMIT };

// Zeroed, as is its header. Null if memory has run out.
id hf_large_allocate(size_t size, size_t alignment);
void hf_large_free(id object);

// Safe for any object in memory that is aligned to a granule.
bool hf_is_large(id object);

// The bytes from the object to the end of its block.
size_t hf_large_room(id object);
