// Finds the use of a stack block whose frame is gone.
#pragma once
#include "inspector/base/runtime.h"

// Until this is called, blocks stay on the stack.
void stack_blocks_start(void);

// compiler/check/stack_blocks.c adds the calls of these three.

// A frame begins that may make a block at `literal`. Returns the memory to use in its place, or `literal` itself.
HF_EXPORT void *__holdfast_stack_block_begin(void *literal, size_t size, size_t alignment);

// The function that made the block was inlined. It has ended, and may run again in the same frame.
HF_EXPORT void __holdfast_stack_block_end_scope(BlockHeader *block);

HF_EXPORT void __holdfast_stack_block_end(BlockHeader *block);
