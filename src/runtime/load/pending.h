// What the loader of every ABI ends with: linking classes, attaching categories and calling +load.
//
// A class waits here until its superclass has been loaded, and a category until its class has.
#pragma once
#include "model/class.h"

// These two need HF_LOCK_CLASSES. The class has been adopted, and has its members.
void hf_pending_add_class(Class cls);
// Without `cls`, the category's class is found by name.
void hf_pending_add_category(struct objc_category *category, Class cls);

// The rest run user code, so no lock may be held.

// Does all that has become possible. `before_loads`, unless null, runs once the classes are usable. If a +load is
// running on this thread, which has opened a library, the new +load methods wait until it has returned.
void hf_pending_run(void (*before_loads)(void));

// Calls the +load of a class and of its ancestors ahead of their turn, unless they have been called.
void hf_pending_load_early(Class cls);
