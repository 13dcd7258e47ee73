// Turning a class structure into a class that can be used. Everything here needs HF_LOCK_CLASSES.
#pragma once
#include "model/class.h"

// A class is adopted once the runtime has rewritten the compiler's structure into its own, and linked once its
// superclass is too and its ivars are placed.
HF_INLINE bool hf_class_is_adopted(Class cls) { return hf_load_relaxed(&cls->cache); }

// Takes over the last three words of one class structure.
void hf_class_init(Class cls, HfClassInfo *info, uint32_t flags);

// Takes over the five words of a class and of its metaclass; the superclass stays. `infos` is two zeroed records.
void hf_class_adopt(Class cls, Class meta, HfClassInfo *infos, const char *name, uint32_t flags);

// Places the ivars of an adopted class and puts it in the tree. Its superclass, if it has one, must be linked.
void hf_class_link(Class cls);

// Moves a linked class, and its metaclass, under another superclass.
void hf_class_move(Class cls, Class superclass);
