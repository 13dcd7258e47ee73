#include "object/claim.h"

static HfClaim **list_of(HfLock *lock) { return (HfClaim **)&lock->guarded; }

static HfClaim *find(HfLock *lock, const void *address, HfThreadId ignored) {
    HfClaim *claim = *list_of(lock);
    while (claim && (claim->address != address || claim->thread == ignored)) claim = claim->next;
    return claim;
}

void hf_claim_begin(HfClaim *claim, HfLock *lock, const void *address) {
    hf_assert(hf_lock_is_held(lock));
    *claim = (HfClaim){*list_of(lock), lock, address, hf_thread_id(), 0};
    *list_of(lock) = claim;
}

bool hf_claim_hand_over(HfLock *lock, const void *address) {
    HfClaim *claim = find(lock, address, 0);
    if (claim) claim->duties++;
    return claim;
}

void hf_claims_wait(HfLock *lock, const void *address) {
    while (find(lock, address, hf_thread_id())) hf_lock_wait(lock);
}

size_t hf_claim_end(HfClaim *claim) {
    HF_HOLD(claim->lock);
    HfClaim **link = list_of(claim->lock);
    while (*link != claim) link = &(*link)->next;
    *link = claim->next;
    hf_lock_signal(claim->lock);
    HfClaim *other = claim->duties ? find(claim->lock, claim->address, 0) : NULL;
    if (!other) return claim->duties;
    other->duties += claim->duties;
    return 0;
}

void hf_claims_forget_lost(void) {
    for (size_t stripe = 0; stripe < HF_STRIPE_COUNT; stripe++) {
        for (HfClaim **link = list_of(&hf_locks[HF_LOCK_STRIPES + stripe]); *link;) {
            if (hf_thread_lost_in_fork((*link)->thread))
                *link = (*link)->next;
            else
                link = &(*link)->next;
        }
    }
}
