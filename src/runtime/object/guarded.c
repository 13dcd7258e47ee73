#include "object/guarded.h"

static void end_claim(HfClaim *claim) {
    for (size_t releases = hf_claim_end(claim); releases > 0; releases--) hf_release((id)claim->address);
}

id hf_unlock_and_retain_slowly(HfLock *lock, id value) {
    if (hf_is_uncounted(value)) {
        hf_unlock(lock);
        return value;
    }
    HfClaim claim HF_ON_EXIT(end_claim);
    hf_claim_begin(&claim, lock, value);
    hf_unlock(lock);
    return hf_retain_slowly(value);
}
