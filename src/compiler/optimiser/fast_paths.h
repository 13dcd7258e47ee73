// Calls of the runtime's fast paths. Until the end of a function's optimisation they stay calls, which LLVM can move
// and merge like single instructions. Then those of entry/fast_paths.c are inlined.
#pragma once
#include "optimiser/code.h"

typedef enum {
    FAST_LISTS_CLASS,
    FAST_LISTS_OBJECT,
    FAST_PAYLOAD,
    FAST_HAS_DEFAULT_INIT,
    FAST_IS_UNSHARED,
    FAST_IS_PLAIN_OR_NIL,
    FAST_PEEK_WEAK,
    FAST_RETAIN,
    FAST_RELEASE,
    FAST_TRY_RELEASE,
    FAST_RETAIN_FOR_CALLERS,
    // These stay calls.
    FAST_TRY_ALLOCATE,
    FAST_TRY_STORE_WEAK,
    // These become ordinary calls.
    FAST_RETAIN_RARELY,
    FAST_RELEASE_RARELY,
    FAST_PATH_COUNT,
} FastPath;

// False if the plug-in has none for the module's processor.
bool fast_paths_exist_for(LLVMModuleRef module);

LLVMValueRef fast_path_build(LLVMBuilderRef builder, FastPath path, LLVMValueRef *arguments, unsigned count);

// FAST_RETAIN, FAST_RELEASE or FAST_TRY_RELEASE.
LLVMValueRef fast_path_build_counting(LLVMBuilderRef builder, FastPath path, LLVMValueRef object);

// FAST_PATH_COUNT for any other instruction.
FastPath fast_path_called_by(LLVMValueRef instruction);

// Whether the answer depends on the methods of a class, so that it must not be kept for a whole loop.
bool fast_path_is_check(FastPath path);

// Removes the retains and releases of nil.
void fast_paths_prune(LLVMValueRef function);

// How much of the counting to inline. The rest is left to calls.
typedef enum { INLINE_NO_COUNTING, INLINE_HEADERS, INLINE_RECORDS_TOO } Inlining;

void fast_paths_inline(LLVMValueRef function, Inlining inlining);

// Removes the definitions, once every function is done.
void fast_paths_finish(LLVMModuleRef module);
