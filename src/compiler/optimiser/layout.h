// Predicts the offsets of ivars, so that an inlined method needs no load to find one.
//
// The runtime puts a class's ivars right after its superclass's, unless they need more room or alignment. Any move
// makes the instances larger, so a guard has only the size to check. Apple's ABI gets no predictions.
#pragma once
#include "optimiser/classes.h"

// Sets the `instance_size` of each class that is known up to NSObject and has nothing unusual, and its ivars' offsets.
void layout_predict(Classes *classes);

// For a block that runs only after a guard for `cls` has passed.
void layout_use_offsets(const Classes *classes, const Class *cls, LLVMBasicBlockRef block);
