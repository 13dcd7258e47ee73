#include "object/guarded.h"

static void clear_hazard(HfHazard *hazard) {
    for (size_t releases = hf_hazard_clear(hazard); releases > 0; releases--) hf_release((id)hazard->address);
}

id hf_unlock_and_retain_slowly(HfLock *lock, id value) {
    if (hf_is_uncounted(value)) {
        hf_unlock(lock);
        return value;
    }
    HfHazard hazard HF_ON_EXIT(clear_hazard);
    hf_hazard_set(&hazard, lock, value);
    hf_unlock(lock);
    return hf_retain_slowly(value);
}
