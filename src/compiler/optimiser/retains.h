// Cancels retains against releases across sends that are usually not made.
//
// An object stays alive until something releases it. So a retain can wait until just before the next *barrier*: an
// instruction that may release an object, or tell another thread that it may. If a release of the same object comes
// first, neither is needed. Whether a bypassed send is made is known only at run time, so the function keeps its
// waiting objects in an array on the stack:
//
//   retain(x)     becomes   deferred[slot of x] = x
//   release(x)    becomes   if (deferred[slot of x] == x) deferred[slot of x] = nil; else { flush; release(x) }
//   any barrier   becomes   flush; the barrier
//
// A flush retains and clears every element. The array always holds exactly the retains that are owed, so the choice of
// slots, and of the retains to defer, affects only speed.
#pragma once
#include "optimiser/code.h"

void retains_defer(LLVMValueRef function);
