// Builds a way around a call:
//
//   if (the checks pass)
//       the short cut
//   else
//       the call, unchanged
#pragma once
#include "optimiser/code.h"

// What follows a failed check. versions.h explains the two versions of a function.
typedef enum {
    DETOUR_EXITS,   // the slow version, so that the fast one can rely on the checks
    DETOUR_REJOINS, // the fast version, for checks that may fail for good
    DETOUR_CALLS,   // the same, and the short cut runs unknown code too
    DETOUR_ALWAYS,  // there is no check, and the call becomes unreachable
} DetourKind;

typedef struct {
    LLVMValueRef call;
    LLVMBuilderRef builder; // where the checks so far have passed
    LLVMBasicBlockRef failed, after;
    LLVMValueRef result; // the phi that has replaced the call's, or null
} Detour;

// `first` is the call, or an earlier instruction of its block that is skipped with it.
Detour detour_open(LLVMValueRef call, LLVMValueRef first, DetourKind kind);

void detour_require(Detour *detour, LLVMValueRef condition);

// Requires a table with payloads to have an entry for the class of an object, unless that is nil. Returns the payload.
LLVMValueRef detour_require_payload(Detour *detour, LLVMValueRef object, LLVMValueRef table);

// If `condition` holds, goes straight to the end with a result of zero.
void detour_skip_if(Detour *detour, LLVMValueRef condition);

// Calls a function with the call's own arguments and handler. `model` has the signature of `callee`.
LLVMValueRef detour_build_call(Detour *detour, LLVMValueRef callee, LLVMValueRef model);

// The same, with other arguments and no attributes.
LLVMValueRef detour_build_call_with(Detour *detour, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments);

// Ends the short cut. `result` is ignored if the call has none.
void detour_close(Detour *detour, LLVMValueRef result);
