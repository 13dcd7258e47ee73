// The hand-over of a returned object.
//
// The callee autoreleases the object and notes the address that it returns to. An ARC caller's next call, a fixed
// distance further on, takes the entry back out of the pool. Both the address and the object must match: a caller
// without ARC relies on the pool's reference, and later code must not take it. So an entry point has to see its real
// return address, and a miss only costs time.
#pragma once
#include "object/pool.h"

#define HF_RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

HF_INLINE id hf_return_object(id object, uintptr_t return_address) {
    if (!hf_in_memory(object)) return object;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT) || !hf_pool_try_add(object)))
        return hf_autorelease_slowly(object, return_address);
    hf_pool.return_address = return_address;
    return object;
}
