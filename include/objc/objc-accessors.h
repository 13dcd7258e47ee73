// The calls that synthesised property accessors make. `offset` is the ivar's distance from the start of `self`.
#pragma once
#include "objc-types.h"

OBJC_API_BEGIN

/// Reads an object ivar. An atomic read retains and autoreleases the value, so that a setter cannot free it.
id _Nullable objc_getProperty(id _Nullable self, SEL _Nullable selector, ptrdiff_t offset, BOOL atomic);
/// Stores a retained `value` and releases the old one. A `copy` of 1 stores a copy instead, and 2 a mutable copy.
void objc_setProperty(id _Nullable self, SEL _Nullable selector, ptrdiff_t offset, id _Nullable value, BOOL atomic,
                      signed char copy);
/// The setter of an `atomic, strong` property.
void objc_setProperty_atomic(id _Nullable self, SEL _Nullable selector, id _Nullable value, ptrdiff_t offset);
/// The setter of a `nonatomic, strong` property.
void objc_setProperty_nonatomic(id _Nullable self, SEL _Nullable selector, id _Nullable value, ptrdiff_t offset);
/// The setter of an `atomic, copy` property.
void objc_setProperty_atomic_copy(id _Nullable self, SEL _Nullable selector, id _Nullable value, ptrdiff_t offset);
/// The setter of a `nonatomic, copy` property.
void objc_setProperty_nonatomic_copy(id _Nullable self, SEL _Nullable selector, id _Nullable value, ptrdiff_t offset);

/// Copies a structure out of the ivar at `from`. `hasStrong` is ignored here and below.
void objc_getPropertyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong);
/// Copies a structure into the ivar at `to`.
void objc_setPropertyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong);
/// Copies a structure when either address may be the ivar.
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong);

/// Runs `copy` on the C++ ivar at `from`, while no other accessor uses it.
void objc_getCppObjectAtomic(void *to, const void *from, void (*copy)(void *to, const void *from));
/// Runs `copy` on the C++ ivar at `to`, while no other accessor uses it.
void objc_setCppObjectAtomic(void *to, const void *from, void (*copy)(void *to, const void *from));
/// Runs `copy` when either address may be the ivar.
void objc_copyCppObjectAtomic(void *to, const void *from, void (*copy)(void *to, const void *from));

OBJC_API_END
