// The hand-over of a returned object.
//
// The callee autoreleases the object and notes the address that it returns to. An ARC caller's very next call
// claims the object, which takes the entry back out of the pool. Both the address and the object must match: a caller
// without ARC relies on the pool's reference, and later code must not take it. So an entry point has to see its real
// return address, and a miss only costs time.
#pragma once
#include "object/call_site.h"
#include "object/pool.h"

#define HF_RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

// For an object in memory. `return_address` is where its claim would begin.
HF_INLINE id hf_offer_object(id object, uintptr_t return_address) {
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT) || !hf_pool_try_add_living(object)))
        return hf_autorelease_slowly(object, return_address);
    hf_pool.return_address = return_address;
    return object;
}

HF_INLINE bool hf_may_be_passed_on(uintptr_t return_address) {
    return hf_unlikely(!hf_is_usual_call_site(return_address)) && hf_may_be_epilogue(return_address);
}

// The assembly of the first one adds its caller's registers, and jumps to the second. They describe the frame that
// `return_address` is in only if the entry point came there by a tail call.
HF_HIDDEN id hf_return_to_unusual_site(id object, uintptr_t return_address);
id hf_return_to_caller(id object, uintptr_t return_address, uintptr_t pc, uintptr_t sp, uintptr_t fp);

HF_INLINE id hf_return_object(id object, uintptr_t return_address) {
    if (!hf_in_memory(object)) return object;
    if (hf_unlikely(hf_may_be_passed_on(return_address))) return hf_return_to_unusual_site(object, return_address);
    return hf_offer_object(object, return_address);
}
