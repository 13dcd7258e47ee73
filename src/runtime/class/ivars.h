// Reaching an object's ivars by name.
#pragma once
#include "model/class.h"

// Null if `object` has no such ivar, or is nil or a tagged pointer.
Ivar hf_ivar_named(id object, const char *name);

// Stores the value at `address` into an ivar, as its ownership requires. Either may be null. Returns the ivar.
Ivar hf_ivar_set_from(id object, Ivar ivar, const void *address);
