// Bypasses a send to what may be an accessor of a class that the module does not know:
//
//   if (the selector's table has an entry for the receiver's class)
//       load or store at the entry's offset
//
// A wrong guess costs only a check that always fails.
#pragma once
#include "optimiser/detour.h"
#include "optimiser/sends.h"

// The kind of access that the send would be, or 0. `known` is the kind of the module's own accessors, or 0.
unsigned bypass_access_for(const Send *send, unsigned known);

// If the table is new to the module, appends its HfCompiledAccessorTable to `tables`.
LLVMValueRef bypass_table(LLVMModuleRef module, const Send *send, unsigned kind, IrValues *tables);

// For a receiver that is not nil. Returns the result.
LLVMValueRef bypass_build(Detour *detour, const Send *send, unsigned access, LLVMValueRef offset);
