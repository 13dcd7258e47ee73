// The passes over one function, in their order.
#pragma once
#include "optimiser/expand.h"

// A variant that takes retains needs this even with no regions. `room` is as for expand_calls.
void function_optimise(Module *module, LLVMValueRef function, Regions regions, unsigned room);
