// Classes that cannot be used yet, and how to tell them from memory that is no class at all.
#pragma once
#include "base/memory.h"
#include "model/class.h"

// The adopted classes that wait for a superclass. Under HF_LOCK_CLASSES.
HF_HIDDEN extern HfVector hf_unlinked_classes;

// For something that was used as a class and did not look linked. Stops the program with the likely cause, unless
// another thread has just linked it. No lock may be held.
HF_COLD void hf_refuse_unlinked(Class cls);
