// The types in handlers' clauses, and which exceptions they catch.
#pragma once
#include "base/compiler.h"
#include <objc/runtime.h>

// An exception as a clause sees it.
typedef struct {
    bool is_object; // false for a foreign exception
    id object;      // may be nil
    Class cls;      // the object's, or that of the box which would stand in for a foreign exception; may be Nil
} HfThrown;

// The start of a std::type_info. The clauses of Objective-C++, and all those of Apple's ABI, point at one.
typedef struct {
    const void *const *methods;
    const char *name;
} HfTypeInfo;

HfThrown hf_thrown_object(id object);

// `name` is that of a class, or "@id".
bool hf_name_catches(const char *name, const HfThrown *thrown);

// The same name for an Objective-C type; null for a C++ one.
const char *hf_type_info_name(const HfTypeInfo *type);
