// Cancels retains against releases across sends that are usually not made.
//
// An object stays alive until something releases it. So a retain can wait until just before the next *barrier*: an
// instruction that may release an object, or tell another thread that it may. If a release of the same object comes
// first, neither is needed. Whether a send is made is known only at run time, so the function keeps each waiting object
// in a variable, its *slot*:
//
//   retain(x)     becomes   slot of x = x
//   release(x)    becomes   if (slot of x == x) slot of x = nil; else if (x has other owners) count down;
//                           else { flush; release(x) }
//   any barrier   becomes   flush; the barrier
//
// A flush retains and clears every slot. The slots always hold exactly the retains that are owed, so the choice of
// slots, and of the retains to defer, affects only speed. In a function's fast version LLVM mostly knows what a slot
// holds, and then nothing is left of it.
//
// A direct call need not be a barrier either. The caller lists its slots on the stack, and the callee makes those
// retains, and those of the callers further up, whenever it flushes its own.
#pragma once
#include "optimiser/code.h"

// Also marks the barriers at which the slow version joins the fast one.
void retains_defer(LLVMValueRef function, bool takes_retains);
