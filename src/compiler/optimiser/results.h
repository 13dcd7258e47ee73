// How a function returns an object.
#pragma once
#include "optimiser/code.h"

// Whether it autoreleases its result for the caller to claim, or returns that of a call, which may do so.
bool results_may_be_handed_over(LLVMValueRef function);

// Makes it do what its caller's claim would: return its result retained, and not in the pool.
void results_return_retained(LLVMValueRef function);

// Makes it return what its final autorelease returns. The object could otherwise get two names while blocks are copied,
// and the autorelease would stop being the tail call that the hand-over needs.
void results_return_autoreleases(LLVMValueRef function);
