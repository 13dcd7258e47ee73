// Sending an object up the stack.
#pragma once
#include "exception/registers.h"

// Throws `object` from the frame that has these registers, and retains it until its last handler ends.
__attribute__((noreturn)) void hf_raise_from(const HfRegisters *thrower, id object);
