// Weak references. A weak variable holds nil, a tagged pointer, the address of an object that never dies, or a handle.
//
// A handle is the top bits of a record's state, with the record's index below them and the tag bits clear. Nothing
// knows where the variables are, so they can be moved bitwise, and an object's death costs the same for one or a
// million.
#pragma once
#include "count/record.h"

// Makes weak loads of the record's object give nil from now on, even if the object would say otherwise. Loads that are
// already asking the object hold hazards on the record.
void hf_weak_clear(HfRecord *record);
