// Call stacks, each stored once and named by a number.
#pragma once
#include "inspector/stack/symbols.h"
#include "inspector/stack/unwind.h"

// 0 is the empty stack. A stack that was first seen later has a higher number.
typedef uint32_t Stack;

// How many bits such a number needs.
enum { STACK_BITS = 26 };

Stack stack_from(const Registers *registers, Depth depth);

HF_INLINE Stack stack_here(Depth depth) {
    Registers here;
    registers_here(&here);
    return stack_from(&here, depth);
}

// Whether it was recorded before the fork that made this process.
bool stack_is_inherited(Stack stack);

// These need the inspector's lock.

void stack_each_frame(Stack stack, void (*visit)(const Frame *frame, void *context), void *context);

// The innermost frame, and the one that best says where in the program something happened. Null for the empty stack.
const Frame *stack_top(Stack stack);
const Frame *stack_site(Stack stack);
