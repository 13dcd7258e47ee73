// Retaining an object that is never counted. That does nothing, except to a block on the stack, which some callers
// expect to be copied; compat/stack_blocks.h says which.
#pragma once
#include "model/object.h"

// `caller` is the address of the code that asked, or null if the runtime itself stores the result, as a setter does.
// Set at start-up.
HF_HIDDEN extern id (*hf_retain_immortal)(id object, const void *caller);
