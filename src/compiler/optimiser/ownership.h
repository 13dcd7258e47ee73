// Works out from a function's retains and releases which objects it owns.
#pragma once
#include "optimiser/code.h"

// Whether the function owns a reference to the value throughout the call, which shows in a release on every path on.
bool ownership_spans_call(LLVMValueRef value, LLVMValueRef call);

// ARC retains a parameter on entry and releases it on the way out. Returns that retain and those releases, which a
// caller that owns the argument makes unnecessary, or nothing if they cannot be told apart. The caller frees `items`.
IrValues ownership_of_parameter(LLVMValueRef parameter);
