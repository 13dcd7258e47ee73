// The inspector's view of the runtime, and the names that it gives to objects.
#pragma once
#include "inspector/base/borrowed.h"
#include "inspector/graph/block_abi.h"

extern void *_NSConcreteMallocBlock[];

// Weak, because the inspector is also loaded into any shell or other helper that the program starts.
#pragma weak _NSConcreteMallocBlock
#pragma weak class_addMethod
#pragma weak class_copyIvarList
#pragma weak class_copyMethodList
#pragma weak class_copyPropertyList
#pragma weak class_getName
#pragma weak class_getSuperclass
#pragma weak ivar_getName
#pragma weak ivar_getOffset
#pragma weak ivar_getTypeEncoding
#pragma weak method_getName
#pragma weak objc_allocateClassPair
#pragma weak objc_registerClassPair
#pragma weak object_getClass
#pragma weak object_getIndexedIvars
#pragma weak property_getAttributes
#pragma weak sel_getName
#pragma weak sel_registerName

extern const HfServices *runtime;

HF_INLINE bool is_block_class(Class cls) { return cls == (Class)_NSConcreteMallocBlock; }

// What the program calls instances of the class: "block", or NSArray for one of GNUstep Base's private subclasses.
const char *public_name(Class cls);
