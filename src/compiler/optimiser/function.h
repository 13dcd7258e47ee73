// The passes over one function, in their order.
#pragma once
#include "optimiser/expand.h"

// `room` is as for expand_calls.
void function_optimise(Module *module, LLVMValueRef function, Regions regions, unsigned room);
