// The interface of Apple's retired garbage collector. There is none, so each function does what it is documented to do
// in a program that counts references.
#pragma once
#include "runtime.h"
#include <string.h>

OBJC_API_BEGIN

/// NO: objects are never collected.
BOOL objc_collectingEnabled(void);
/// The older name of objc_collectingEnabled.
BOOL objc_collecting_enabled(void);

OBJC_API_END

#define OBJC_AUTO_FUNCTION static inline __attribute__((unused))

OBJC_NULLABILITY_BEGIN

/// The options of objc_collect and objc_clear_stack.
enum {
    OBJC_RATIO_COLLECTION = 0,
    OBJC_GENERATIONAL_COLLECTION = 1,
    OBJC_FULL_COLLECTION = 2,
    OBJC_EXHAUSTIVE_COLLECTION = 3,
    OBJC_COLLECT_IF_NEEDED = 1 << 3,
    OBJC_WAIT_UNTIL_DONE = 1 << 4
};
enum { OBJC_CLEAR_RESIDENT_STACK = 1 };

// Requests to a collector have no effect without one.
OBJC_AUTO_FUNCTION void objc_collect(unsigned long options) { (void)options; }
OBJC_AUTO_FUNCTION void objc_setCollectionThreshold(size_t threshold) { (void)threshold; }
OBJC_AUTO_FUNCTION void objc_setCollectionRatio(size_t ratio) { (void)ratio; }
OBJC_AUTO_FUNCTION void objc_startCollectorThread(void) {}
OBJC_AUTO_FUNCTION void objc_registerThreadWithCollector(void) {}
OBJC_AUTO_FUNCTION void objc_unregisterThreadWithCollector(void) {}
OBJC_AUTO_FUNCTION void objc_assertRegisteredThreadWithCollector(void) {}
OBJC_AUTO_FUNCTION void objc_finalizeOnMainThread(Class cls) { (void)cls; }
OBJC_AUTO_FUNCTION void objc_clear_stack(unsigned long options) { (void)options; }

OBJC_AUTO_FUNCTION BOOL objc_is_finalized(void *pointer) {
    (void)pointer;
    return NO;
}

// The write barriers are plain stores.
OBJC_AUTO_FUNCTION void *objc_memmove_collectable(void *to, const void *from, size_t size) {
    return memmove(to, from, size);
}

// These neither retain nor release, so ARC code cannot use them.
#if !__has_feature(objc_arc)
OBJC_AUTO_FUNCTION id _Nullable objc_assign_strongCast(id _Nullable value, id _Nullable *_Nonnull variable) {
    return *variable = value;
}
OBJC_AUTO_FUNCTION id _Nullable objc_assign_global(id _Nullable value, id _Nullable *_Nonnull variable) {
    return *variable = value;
}
OBJC_AUTO_FUNCTION id _Nullable objc_assign_threadlocal(id _Nullable value, id _Nullable *_Nonnull variable) {
    return *variable = value;
}
OBJC_AUTO_FUNCTION id _Nullable objc_assign_weak(id _Nullable value, id _Nullable *_Nonnull variable) {
    return *variable = value;
}
OBJC_AUTO_FUNCTION id _Nullable objc_read_weak(id _Nullable *_Nonnull variable) { return *variable; }

OBJC_AUTO_FUNCTION id _Nullable objc_assign_ivar(id _Nullable value, id object, ptrdiff_t offset) {
    return *(id *)(void *)((char *)object + offset) = value;
}

/// Stores `replacement` and returns YES if `*variable` is `expected`, atomically and with a full barrier.
OBJC_AUTO_FUNCTION BOOL objc_atomicCompareAndSwapPtr(id _Nullable expected, id _Nullable replacement,
                                                     volatile id _Nullable *_Nonnull variable) {
    return __sync_bool_compare_and_swap((void *volatile *)variable, (void *)expected, (void *)replacement);
}
#define objc_atomicCompareAndSwapPtrBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobal objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobalBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariable objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariableBarrier objc_atomicCompareAndSwapPtr
#endif

OBJC_NULLABILITY_END
