// The classes that the runtime itself defines.
#pragma once
#include "dispatch/lookup.h"

// Makes a registered class in the given memory. `meta` may be null.
void hf_builtin_class_create(Class cls, Class meta, const char *name, Class superclass, uint32_t flags);

// `function` may leave off trailing parameters, such as the selector.
#define HF_ADD_METHOD(cls, name, function, types)                                                                      \
    class_addMethod(cls, sel_registerName(name), (IMP)(HfFunction)(function), types)

// Creates Object and Protocol.
void hf_builtin_classes_start(void);
