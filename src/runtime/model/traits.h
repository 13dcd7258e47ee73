// What a class's methods mean for the fast paths, worked out when its first instance needs it.
//
// A root class marks its own -retain, -release and their kin as defaults by also defining -_ARCCompliantRetainRelease,
// and its +alloc and -init by defining +_TrivialAllocInit. The runtime does a default method's job without sending it.
#pragma once
#include "model/class.h"

HF_COLD uint32_t hf_class_prepare(Class cls);

// The class's flags, with the derived ones valid. Takes HF_LOCK_CLASSES the first time.
HF_INLINE uint32_t hf_class_traits(Class cls) {
    uint32_t flags = hf_class_flags(cls);
    return hf_likely(flags & HF_PREPARED) ? flags : hf_class_prepare(cls);
}

// The rest need HF_LOCK_CLASSES.

// Derives the flags again for a class and all below it.
void hf_traits_refresh(Class top);

// The names of the methods that decide a trait.
void hf_traits_each_special(void (*visit)(const char *name));

// To be called after `cls`, a class or metaclass, gains or changes a method.
void hf_traits_method_changed(Class cls, const char *name);

// Sets HF_READY on a class and its metaclass.
void hf_traits_set_ready(Class cls);
