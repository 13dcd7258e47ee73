// Chooses the code to optimise. That makes it larger, and gains little among calls that do real work.
#pragma once
#include "optimiser/expand.h"

// ARC's calls and those with a short cut are not counted.
typedef struct {
    unsigned calls, avoidable;
} Tally;

typedef struct {
    LLVMValueRef function;
    Regions regions;
    unsigned score;            // of the best region
    long loop_cost, rest_cost; // guesses, in instructions
    Tally tally;
    unsigned position;
} Candidate;

typedef struct {
    Candidate *candidates; // best first; the caller frees them
    unsigned count;
    long allowance; // how many instructions the module may grow by
} Budget;

Budget budget_make(Module *module);

// `regions` is 0 if the function is not worth it.
Candidate budget_rate(Module *module, LLVMValueRef function);

// Those of its regions that fit.
Regions budget_affordable(const Candidate *candidate, long allowance);
