// Claims protect something while user code, such as a class's own -retain, works on it with no lock held.
//
// A claim lives on its thread's stack, in the list of a stripe lock. Whoever would release or free what is claimed
// hands that duty to the claim instead of waiting, so user code cannot deadlock with the runtime.
#pragma once
#include "base/lock.h"
#include "base/thread.h"

typedef struct HfClaim {
    struct HfClaim *next;
    HfLock *lock;
    const void *address;
    HfThreadId thread;
    size_t duties;
} HfClaim;

// The next three need the lock held.
void hf_claim_begin(HfClaim *claim, HfLock *lock, const void *address);
// False if nothing claims the address, and the duty stays with the caller.
bool hf_claim_hand_over(HfLock *lock, const void *address);
// Returns once no other thread claims the address.
void hf_claims_wait(HfLock *lock, const void *address);

// Takes the lock. Returns how many duties are now the caller's.
size_t hf_claim_end(HfClaim *claim);

// For the child of a fork, which has lost the other threads' stacks.
void hf_claims_forget_lost(void);
