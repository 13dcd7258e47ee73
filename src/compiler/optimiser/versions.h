// Splits a function into a fast version and a slow one.
//
// If a failed check merely made the send and went on, the code after it could assume nothing: the send may have done
// anything. So a failed check *exits* to a copy of that code which makes ordinary sends, and in the fast version one
// check serves many sends. The slow version *joins* the fast one again at the next call of unknown code or the next
// turn of a loop, where earlier checks are void anyway. The two versions mean the same, so this affects only speed.
//
// Earlier passes leave marks, which are calls of functions that do not exist.
#pragma once
#include "optimiser/code.h"

typedef enum {
    MARK_IS_FAST, // true in the fast version; must be the condition of its block's branch
    MARK_EXIT,    // what follows belongs to the slow version
    MARK_JOIN,    // what follows belongs to both
    MARK_BARRIER, // does nothing, but counts as unknown code
    MARK_NONE,
} Mark;

LLVMValueRef versions_build_mark(LLVMBuilderRef builder, Mark mark);
Mark versions_mark_of(LLVMValueRef instruction);

// Removes the marks, and makes fast paths of the fast version's retains and releases. `counts_inline` says whether
// those will be inlined.
void versions_split(LLVMValueRef function, bool counts_inline);

// Removes the marks' declarations, once every function is done.
void versions_finish(LLVMModuleRef module);
