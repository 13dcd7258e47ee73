// Reference counting: the calls that ARC inserts, and those that a root class is built on.
//
// ARC does not account for an explicit call to one of these: objc_retain adds a reference that it will not release.
#pragma once
#include "runtime.h"

OBJC_API_BEGIN

// Strong references. These send the message instead to a class that has its own -retain, -release or -autorelease.

/// [object retain]
id _Nullable objc_retain(id _Nullable object);
/// [object release]
void objc_release(id _Nullable object);
/// [object autorelease]
id _Nullable objc_autorelease(id _Nullable object);
/// [[object retain] autorelease]
id _Nullable objc_retainAutorelease(id _Nullable object);
/// Copies a block that is on the stack to the heap, and retains any other.
id _Nullable objc_retainBlock(id _Nullable block);
/// Retains `value`, stores it and releases the variable's old value. Returns `value`.
id _Nullable objc_storeStrong(id _Nullable *_Nonnull variable, id _Nullable value);

// Returned objects

/// Autoreleases a function's result, unless the caller takes the reference over at once.
id _Nullable objc_autoreleaseReturnValue(id _Nullable object);
/// objc_retain, then objc_autoreleaseReturnValue.
id _Nullable objc_retainAutoreleaseReturnValue(id _Nullable object);
/// Takes over the reference to the result of the call just made, or else retains the result.
id _Nullable objc_retainAutoreleasedReturnValue(id _Nullable object);
/// Takes over and releases the reference to the result of the call just made, or else does nothing.
id _Nullable objc_unsafeClaimAutoreleasedReturnValue(id _Nullable object);

// Weak variables; objc_loadWeak and objc_storeWeak are in <objc/runtime.h>.

/// As objc_storeWeak, for a variable that holds no value yet.
id _Nullable objc_initWeak(id _Nullable *_Nonnull variable, id _Nullable value);
/// The same as objc_initWeak, which here too stores nil for a dying object.
id _Nullable objc_initWeakOrNil(id _Nullable *_Nonnull variable, id _Nullable value);
/// The same as objc_storeWeak, which here too stores nil for a dying object.
id _Nullable objc_storeWeakOrNil(id _Nullable *_Nonnull variable, id _Nullable value);
/// The object that a weak variable refers to, retained; nil once the object has begun to die.
id _Nullable objc_loadWeakRetained(id _Nullable *_Nonnull variable);
/// Makes the new weak variable `to` refer to what `from` does.
void objc_copyWeak(id _Nullable *_Nonnull to, id _Nullable *_Nonnull from);
/// As objc_copyWeak, but `from` may be left nil.
void objc_moveWeak(id _Nullable *_Nonnull to, id _Nullable *_Nonnull from);
/// Ends the life of a weak variable.
void objc_destroyWeak(id _Nullable *_Nonnull variable);
/// Makes the weak references to a dying object read nil, for a class that counts by itself. NO if it could not.
BOOL objc_delete_weak_refs(id _Nullable object);
/// Clears the weak references to an object, as the last step of destructing it.
void objc_clear_deallocating(id _Nullable object);

// Autorelease pools

/// Starts a pool on this thread and returns its token.
void *objc_autoreleasePoolPush(void);
/// Releases what this thread has autoreleased since `token` was returned, inner pools included.
void objc_autoreleasePoolPop(void *_Nullable token);
/// Lists the address and class of each entry in this thread's pools, on standard error.
void _objc_autoreleasePoolPrint(void);
/// The number of entries in this thread's pools.
unsigned long objc_arc_autorelease_count_np(void);
/// How many of the entries in this thread's pools are `object`.
unsigned long objc_arc_autorelease_count_for_object_np(id _Nullable object);

// Allocation. These send the messages to a class that overrides them.

/// [cls alloc]
OBJC_RETURNS_RETAINED id _Nullable objc_alloc(Class _Nullable cls);
/// [cls allocWithZone:NULL]
OBJC_RETURNS_RETAINED id _Nullable objc_allocWithZone(Class _Nullable cls);
/// [[cls alloc] init]
OBJC_RETURNS_RETAINED id _Nullable objc_alloc_init(Class _Nullable cls);

// The bodies of a root class's methods. These use the count that the runtime keeps, whatever the class overrides.

/// +alloc: sends +allocWithZone:.
OBJC_RETURNS_RETAINED id _Nullable _objc_rootAlloc(Class cls);
/// +allocWithZone:, which ignores the zone.
OBJC_RETURNS_RETAINED id _Nullable _objc_rootAllocWithZone(Class cls, void *_Nullable zone);
/// -init: returns `object`.
id _objc_rootInit(id object);
/// -retain
id _objc_rootRetain(id object);
/// -release: sends -dealloc when the count reaches zero.
void _objc_rootRelease(id object);
/// As _objc_rootRelease, but returns true instead of sending -dealloc.
bool _objc_rootReleaseWasZero(id object);
/// -autorelease
id _objc_rootAutorelease(id object);
/// -retainWeakReference: retains the object and returns true, unless it is dying.
bool _objc_rootTryRetain(id object);
/// Whether the count has reached zero.
bool _objc_rootIsDeallocating(id object);
/// -retainCount
uintptr_t _objc_rootRetainCount(id object);
/// -dealloc: destructs the object and frees its memory.
void _objc_rootDealloc(id object);
/// -hash: the object's address.
uintptr_t _objc_rootHash(id object);

/// libobjc2's name for _objc_rootRetain.
id _Nullable objc_retain_fast_np(id _Nullable object);
/// libobjc2's name for _objc_rootRelease.
void objc_release_fast_np(id _Nullable object);
/// libobjc2's name for _objc_rootReleaseWasZero.
BOOL objc_release_fast_no_destroy_np(id _Nullable object);
/// The count that the runtime keeps for `object`, which is 0 while it dies.
size_t object_getRetainCount_np(id _Nullable object);

OBJC_API_END
