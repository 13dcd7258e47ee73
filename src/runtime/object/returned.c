#include "object/returned.h"
#include <objc/objc-arc.h>

// A move and a call on x86-64; a marker and a call on AArch64.
enum { CLAIM_DISTANCE = 8 };

HF_HOT id objc_autoreleaseReturnValue(id object) { return hf_return_object(object, HF_RETURN_ADDRESS); }

static HF_NOINLINE id retain_and_return_slowly(id object, uintptr_t return_address) {
    return hf_return_object(hf_retain(object), return_address);
}

HF_HOT id objc_retainAutoreleaseReturnValue(id object) {
    if (!hf_in_memory(object)) return object;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT) || !hf_pool_try_add(object)))
        return retain_and_return_slowly(object, HF_RETURN_ADDRESS);
    hf_pool.return_address = HF_RETURN_ADDRESS;
    return hf_header_retain(object);
}

HF_INLINE bool claim(id object, uintptr_t return_address) {
    if (hf_pool.return_address + CLAIM_DISTANCE != return_address || hf_unlikely(hf_pool.top[-1] != object || !object))
        return false;
    hf_pool.return_address = 0;
    hf_pool_take();
    return true;
}

static HF_NOINLINE id report_hand_over(id object) {
    hf_report(HF_EVENT_HAND_OVER, object, NULL, 0);
    return object;
}

static HF_NOINLINE id retain_unclaimed(id object) {
    hf_pool_report_unclaimed();
    return hf_retain_slowly(object);
}

HF_HOT id objc_retainAutoreleasedReturnValue(id object) {
    if (claim(object, HF_RETURN_ADDRESS)) return hf_unlikely(hf_observer) ? report_hand_over(object) : object;
    if (!hf_in_memory(object)) return object;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT))) return retain_unclaimed(object);
    return hf_header_retain(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
    if (claim(object, HF_RETURN_ADDRESS)) {
        hf_report(HF_EVENT_HAND_OVER, object, NULL, 0);
        hf_release(object);
    }
    return object;
}
