// Chooses the code to optimise. That makes it larger, and gains little among calls that do real work.
#pragma once
#include "optimiser/expand.h"

typedef struct {
    LLVMValueRef function;
    Regions regions;
    unsigned score; // of the best region
    unsigned position;
} Candidate;

// `regions` is 0 if the function is not worth it.
Candidate budget_rate(Module *module, LLVMValueRef function);

// The module's functions, best first. The caller frees the array.
Candidate *budget_rank(Module *module, unsigned *count);

// How many instructions the module may grow by.
long budget_allowance(const Module *module);
