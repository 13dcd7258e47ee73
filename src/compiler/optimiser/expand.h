// Puts the choices of choice.h in the place of a function's calls, and goes on with the code that this brings in.
#pragma once
#include "optimiser/module.h"

// A function has two regions, and each is taken whole or not at all.
typedef enum { REGION_LOOPS = 1, REGION_REST = 2 } Regions;

// `room` is about how many instructions inlining may add. Returns false if nothing has changed.
bool expand_calls(Module *module, LLVMValueRef function, Regions regions, unsigned room);
