// What the loader of every ABI ends with: linking classes, attaching categories and calling +load.
//
// A class waits here until its superclass has been loaded, and a category until its class has.
#pragma once
#include "model/class.h"

// These two need HF_LOCK_CLASSES. The class has been adopted, and has its members.
void hf_pending_add_class(Class cls);
// Without `cls`, the category's class is found by name.
void hf_pending_add_category(struct objc_category *category, Class cls);

// Does all that has become possible. No lock may be held.
void hf_pending_run(void);
