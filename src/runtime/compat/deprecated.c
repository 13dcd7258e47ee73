// Deprecated calls that existing programs still make.
#include "dispatch/cache.h"
#include <objc/objc-auto.h>
#include <objc/runtime-deprecated.h>

Class objc_get_class(const char *name) { return objc_getClass(name); }
Class objc_lookup_class(const char *name) { return objc_lookUpClass(name); }
Class objc_get_meta_class(const char *name) { return objc_getMetaClass(name); }

IMP class_lookupMethod(Class cls, SEL name) { return class_getMethodImplementation(cls, name); }
BOOL class_respondsToMethod(Class cls, SEL name) { return class_respondsToSelector(cls, name); }

// Caches are always right, so the one effect is that resolvers are asked again about what they declined.
void _objc_flush_caches(Class cls) {
    HF_HOLD(HF_CLASS_LOCK);
    hf_caches_flush(cls);
    if (cls) hf_caches_flush(cls->isa);
}

BOOL objc_collectingEnabled(void) { return NO; }
BOOL objc_collecting_enabled(void) { return NO; }
