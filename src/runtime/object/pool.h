// Autorelease pools. Each thread has one array of pending releases, and a pool is a position in it.
#pragma once
#include "base/observer.h"
#include "count/count.h"

typedef struct {
    id *top, *end;
    uintptr_t token_offset;   // a token is the address of a position plus this; see pool.c
    uintptr_t return_address; // of the call that returned the newest entry; see returned.h
    id *array;                // for leak checkers to find
} HfPool;

// Before its entries, the array has the object that the thread is sending -autorelease to, and then a nil, so that the
// entry below the top can always be read.
enum { HF_POOL_FIRST_ENTRY = 2 };

HF_HIDDEN extern HF_THREAD_LOCAL HfPool hf_pool;

// How far hf_pool lies from the thread pointer, which is the same in every thread; 0 until some pool has an entry. It
// lets a tool outside the process find each thread's pool.
HF_HIDDEN extern _Atomic uintptr_t hf_pool_thread_offset;

// The pool class of a Foundation whose -autorelease calls objc_autorelease, which must never send the message back.
HF_HIDDEN extern Class hf_foundation_pool_class;

// False if there is no room.
HF_INLINE bool hf_pool_try_add(id object) {
    id *top = hf_pool.top;
    if (hf_unlikely(top == hf_pool.end)) return false;
    *top = object;
    hf_pool.top = top + 1;
    return true;
}

// For an object with a header. False too if it is dying, because its memory will be gone before the pool is popped.
HF_INLINE bool hf_pool_try_add_living(id object) {
    return hf_likely(!hf_header_is_dying(object)) && hf_pool_try_add(object);
}

// Entries are cleared as they leave, so that leak checkers do not take them for references.
HF_INLINE id hf_pool_take(void) {
    id *top = --hf_pool.top, object = *top;
    *top = nil;
    return object;
}

// objc_autorelease in full. `return_address` is 0 unless the object is being returned.
id hf_autorelease_slowly(id object, uintptr_t return_address);

// The caller did not take the object last returned, which is thereby autoreleased.
void hf_pool_forget_returned(void);

// Only an observed process knows its threads' pools.
void hf_pools_each_entry(HfVisitor *visit, void *context);
