// Where a class's ivars go, given the superclass that it really has.
//
// The ivars move as one block, since the offsets of bit-fields repeat and are misaligned. Before that, a class's info
// says what the compiler assumed:
// - With `absolute_offsets`, its own ivars lie from `data_end` to `instance_size`.
// - Without, offsets count from the end of the superclass, and `instance_size` is what the class adds.
#pragma once
#include "model/class.h"

// Makes the offsets, sizes and alignment final.
void hf_place_ivars(Class cls);
