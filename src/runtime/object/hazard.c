#include "object/hazard.h"

static HfHazard **list_of(HfLock *lock) { return (HfHazard **)&lock->guarded; }

static HfHazard *find(HfLock *lock, const void *address, HfThreadId ignored) {
    HfHazard *hazard = *list_of(lock);
    while (hazard && (hazard->address != address || hazard->thread == ignored)) hazard = hazard->next;
    return hazard;
}

void hf_hazard_set(HfHazard *hazard, HfLock *lock, const void *address) {
    hf_assert(hf_lock_is_held(lock));
    *hazard = (HfHazard){*list_of(lock), lock, address, hf_thread_id(), 0};
    *list_of(lock) = hazard;
}

bool hf_hazard_defer(HfLock *lock, const void *address) {
    HfHazard *hazard = find(lock, address, 0);
    if (hazard) hazard->deferred++;
    return hazard;
}

void hf_hazards_wait(HfLock *lock, const void *address) {
    while (find(lock, address, hf_thread_id())) hf_lock_wait(lock);
}

size_t hf_hazard_clear(HfHazard *hazard) {
    HF_HOLD(hazard->lock);
    HfHazard **link = list_of(hazard->lock);
    while (*link != hazard) link = &(*link)->next;
    *link = hazard->next;
    hf_lock_signal(hazard->lock);
    HfHazard *other = hazard->deferred ? find(hazard->lock, hazard->address, 0) : NULL;
    if (!other) return hazard->deferred;
    other->deferred += hazard->deferred;
    return 0;
}

void hf_hazards_forget_lost_threads(void) {
    for (size_t stripe = 0; stripe < HF_STRIPE_COUNT; stripe++) {
        for (HfHazard **link = list_of(&hf_locks[HF_LOCK_STRIPES + stripe]); *link;) {
            if (hf_thread_lost_in_fork((*link)->thread))
                *link = (*link)->next;
            else
                link = &(*link)->next;
        }
    }
}
