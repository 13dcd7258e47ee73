// Methods of one object.
//
// The object moves to a hidden class directly below its own. Hidden classes never change: adding a method moves the
// object on to another. So objects that are given the same methods share one class, as do bitwise copies of them.
#pragma once
#include "model/class.h"

// For a class that is being disposed of and has only hidden subclasses. Needs HF_LOCK_CLASSES.
void hf_hidden_classes_free(Class cls);
