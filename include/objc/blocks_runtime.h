// Copying and releasing blocks without ARC, and reading their types.
#pragma once
#include "objc-types.h"

OBJC_API_BEGIN

/// Copies a block that is on the stack to the heap, and retains any other.
void *_Nullable _Block_copy(const void *_Nullable block);
/// Undoes one _Block_copy.
void _Block_release(const void *_Nullable block);
/// Whether the compiler recorded the block's type.
bool _Block_has_signature(void *_Nullable block);
/// The types of the block's result and arguments, the block itself being the first argument; or NULL.
const char *_Nullable _Block_signature(void *_Nullable block);
/// libobjc2's name for _Block_signature.
const char *_Nullable block_getType_np(const void *_Nullable block);

OBJC_API_END

/// _Block_copy, keeping the block's type. The argument may be a literal with commas in it.
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))
