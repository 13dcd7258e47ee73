// Blocks and __block variables, as clang's block ABI lays them out.
//
// On the heap both have an object header, which holds their count. So a heap block is an ordinary object to the rest of
// the runtime, and its -dealloc runs its dispose helper.
#pragma once
#include "model/object.h"
#include <objc/blocks_private.h>

enum {
    HF_BLOCK_ON_HEAP = 1 << 24,
    HF_BLOCK_HAS_HELPERS = 1 << 25,
    HF_BLOCK_GLOBAL = 1 << 28,
    HF_BLOCK_HAS_SIGNATURE = 1 << 30,
};

// Executables may hold their own copies of these, of the size that libobjc2 gave them, so they are reached like any
// other library's variables.
typedef union {
    struct objc_class cls;
    char bytes[136];
} HfBlockClass;

HF_EXPORT extern HfBlockClass _NSConcreteStackBlock, _NSConcreteGlobalBlock, _NSConcreteMallocBlock;
HF_EXPORT extern HfBlockClass _NSConcreteAutoBlock, _NSConcreteFinalizingBlock;

// Their common superclass, _NSBlock, which a Foundation finds by name to add methods to.
HF_HIDDEN extern struct objc_class hf_block_class;

// True if another library's _Block_copy comes before ours. Heap blocks are then that library's, and have no header.
HF_HIDDEN extern bool hf_other_blocks_runtime_is_first;

id hf_block_copy_by_first_runtime(id block);

// The -dealloc of heap blocks.
void hf_block_dealloc(id object);

// Creates the block classes.
void hf_blocks_start(void);
