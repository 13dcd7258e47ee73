// The private interface between the runtime and the inspector; both come from one build.
//
// At start-up, before any image loads, the runtime calls holdfast_inspector_attach if a preloaded library defines it.
// While observed, no class gets the flags that the fast paths test, and every object comes from malloc.
#pragma once
#include "base/compiler.h"
#include <objc/runtime.h>

// Reported on the acting thread, with no runtime lock held. Counting events concern only objects whose count the
// runtime keeps, heap blocks included; a class with its own -retain shows up when it calls super.
typedef enum {
    HF_EVENT_ALLOC,        // `object` is zeroed and has its isa; `number` is its size in bytes
    HF_EVENT_RETAIN,       // `number` is the count after it; a successful weak load reports no separate retain
    HF_EVENT_RELEASE,      // reported just before the decrement; `number` is the count that it is expected to leave
    HF_EVENT_OVER_RELEASE, // a release of a dying object that nobody holds; the runtime ignores it
    HF_EVENT_AUTORELEASE,  // `object` entered the pool
    HF_EVENT_RETURN,       // `object` was returned and awaits its caller; HAND_OVER or AUTORELEASE follows
    HF_EVENT_HAND_OVER,    // the caller took the returned `object`
    HF_EVENT_POOL_PUSH,    // `address` is the token, `number` the entries below it
    HF_EVENT_POOL_POP,     // before the releases; `address` is the token, `number` the entries to be released
    HF_EVENT_FOREIGN_POOL, // `address` is another thread's token; the runtime ignores the pop
    HF_EVENT_WEAK_STORE,   // after any write to the variable at `address`; `object` is nil for nil, copy and destroy
    HF_EVENT_WEAK_LOAD,    // after reading the variable at `address`; `object` is the retained result, or nil
    HF_EVENT_WEAK_FOREIGN, // the variable at `address` holds a plain pointer, `object`, that the runtime did not write
    HF_EVENT_WEAK_CLEAR,   // `object` had weak references, which now read nil
    HF_EVENT_DEALLOC,      // the count reached zero; -dealloc comes next
    HF_EVENT_BLOCK_COPIED, // the copy helper of the new heap block `object`, if it has one, has run
    HF_EVENT_CELL_ALLOC,   // a __block variable moved to the heap, to `address`; `number` is its size in bytes
    HF_EVENT_CELL_FREE,    // the __block variable at `address` is about to be freed
} HfEvent;

typedef struct {
    void (*event)(HfEvent event, id object, const void *address, size_t number);
    // `object` is destructed and its memory is about to be freed. `count` is what its -dealloc retained and did not
    // release. Returning true keeps the memory, to be given to `free_object` later. An inspector that then sets the
    // isa to a root class of its own gets every later retain, release and autorelease as a message.
    bool (*keep)(id object, size_t count);
} HfObserver;

typedef void HfVisitor(id object, const void *key, void *context);

typedef struct {
    void (*free_object)(id object);
    // Visits the values that `object` holds strongly by association. The visitor may not call the runtime.
    void (*each_association)(id object, HfVisitor *visit, void *context);
    // The same for every class object and other owner that was not allocated by the runtime.
    void (*each_foreign_association)(HfVisitor *visit, void *context);
    // Visits the pool entries of every live thread, without stopping the threads. The key is null except for
    // the calling thread's.
    void (*each_pool_entry)(HfVisitor *visit, void *context);
    // 0 for none or unknown (any ivar without ARC), 1 strong, 2 weak, 3 unretained.
    unsigned (*ivar_ownership)(Ivar ivar);
    size_t (*ivar_size)(Ivar ivar);
    // For what had an ALLOC or CELL_ALLOC event, without a lock: 0 if dying, SIZE_MAX if its class counts by itself.
    size_t (*count)(id object);
    size_t (*cell_count)(const void *cell);
    // Runs `action` while no other thread holds a runtime lock.
    void (*with_all_locks)(void (*action)(void));
} HfServices;

// Defined by the inspector. Returning null leaves the runtime unobserved.
HF_EXPORT const HfObserver *holdfast_inspector_attach(const HfServices *services);

HF_HIDDEN extern const HfObserver *hf_observer;

HF_INLINE void hf_report(HfEvent event, id object, const void *address, size_t number) {
    if (hf_unlikely(hf_observer)) hf_observer->event(event, object, address, number);
}
