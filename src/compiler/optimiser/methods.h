// The methods that a module defines.
#pragma once
#include "optimiser/code.h"

// No kind of access has this value.
enum { METHOD_IS_NO_ACCESSOR = 1 };

typedef struct {
    IrValues accessors; // an HfCompiledAccessor for each
    CodeMap kinds;      // by the variable of the selector's name; that of an accessor if any class has one
} Methods;

Methods methods_find(LLVMModuleRef module);
void methods_free(Methods *methods);

// Metadata names a selector by a record in the GNUstep ABI, and by its name in Apple's. Returns the name's variable.
LLVMValueRef methods_name_variable(LLVMValueRef selector);
