// The end of an object's life, in order: C++ and ARC ivars from subclass to root, associations, weak state, memory.
#pragma once
#include "model/object.h"

// Runs the .cxx_destruct of `cls`, which may be null, and those of its ancestors.
void hf_destruct_ivars(id object, Class cls);

// Frees an object with a header that has been destructed. If a thread is still in its monitor or has a hazard on its
// record, the memory stays, and that thread calls this again.
void hf_free_destructed(id object);
