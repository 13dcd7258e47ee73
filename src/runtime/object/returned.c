#include "object/returned.h"
#include <objc/objc-arc.h>

id hf_return_to_caller(id object, uintptr_t return_address, uintptr_t pc, uintptr_t sp, uintptr_t fp) {
    if (pc == return_address) return_address = hf_address_after_epilogues((HfCaller){.pc = pc, .sp = sp, .fp = fp});
    return hf_offer_object(object, return_address);
}

HF_HOT id objc_autoreleaseReturnValue(id object) { return hf_return_object(object, HF_RETURN_ADDRESS); }

static HF_NOINLINE id retain_and_return_slowly(id object, uintptr_t return_address) {
    return hf_return_object(hf_retain(object), return_address);
}

HF_HOT id objc_retainAutoreleaseReturnValue(id object) {
    if (!hf_in_memory(object)) return object;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT) || hf_may_be_passed_on(HF_RETURN_ADDRESS) ||
                    !hf_pool_try_add_living(object)))
        return retain_and_return_slowly(object, HF_RETURN_ADDRESS);
    hf_pool.return_address = HF_RETURN_ADDRESS;
    return hf_header_retain(object);
}

// For an object that is not nil.
HF_INLINE bool was_just_returned(id object) { return hf_pool.return_address && hf_pool.top[-1] == object; }

HF_INLINE void take_from_pool(void) {
    hf_pool.return_address = 0;
    hf_pool_take();
}

// `return_address` is that of the caller's call to claim the object.
static bool claim(id object, uintptr_t return_address) {
    if (!was_just_returned(object)) return false;
    if (hf_pool.return_address + HF_ADJACENT_CALL_DISTANCE != return_address &&
        !hf_calls_are_consecutive(hf_pool.return_address, return_address))
        return false;
    take_from_pool();
    hf_report(HF_EVENT_HAND_OVER, object, NULL, 0);
    return true;
}

static HF_NOINLINE id claim_or_retain(id object, uintptr_t return_address) {
    if (claim(object, return_address)) return object;
    hf_pool_forget_returned();
    return hf_retain(object);
}

HF_HOT id objc_retainAutoreleasedReturnValue(id object) {
    if (!hf_in_memory(object)) return object;
    if (was_just_returned(object)) {
        if (hf_unlikely(hf_pool.return_address + HF_ADJACENT_CALL_DISTANCE != HF_RETURN_ADDRESS || hf_observer))
            return claim_or_retain(object, HF_RETURN_ADDRESS);
        take_from_pool();
        return object;
    }
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT))) return claim_or_retain(object, HF_RETURN_ADDRESS);
    return hf_header_retain(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
    if (object && claim(object, HF_RETURN_ADDRESS)) hf_release(object);
    return object;
}
