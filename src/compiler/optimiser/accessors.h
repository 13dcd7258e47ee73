// Recognises the methods that do nothing but read or write one ivar, whether they are synthesised or written out.
#pragma once
#include "base/optimiser_abi.h"
#include "ir.h"

// The type's part of a kind of access, or 0 if it has none.
unsigned accessor_type(LLVMTypeRef type);

// Null unless the value is the load of an ivar's offset.
LLVMValueRef ivar_offset_variable(LLVMValueRef value);

typedef struct {
    unsigned kind;            // 0 if the method is no accessor
    LLVMValueRef description; // its HfCompiledAccessor, as a constant
} Accessor;

Accessor accessor_match(LLVMValueRef method);
