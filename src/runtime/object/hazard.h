// A hazard pointer protects something while user code, such as a class's own -retain, works on it with no lock held.
//
// It lives on its thread's stack, in the list of a stripe lock. Whoever would release or free what it protects defers
// that to the hazard's thread instead of waiting, so user code cannot deadlock with the runtime:
//
//   a getter                                 a setter on another thread
//   locks; reads the value; sets a hazard
//   unlocks
//                                            locks; replaces the value; finds the hazard and defers its release
//   sends -retain to the value
//   clears the hazard; does the release
#pragma once
#include "base/lock.h"
#include "base/thread.h"

typedef struct HfHazard {
    struct HfHazard *next;
    HfLock *lock;
    const void *address;
    HfThreadId thread;
    size_t deferred; // releases or frees
} HfHazard;

// The next three need the lock held.
void hf_hazard_set(HfHazard *hazard, HfLock *lock, const void *address);
// False if nothing protects the address, and the work stays with the caller.
bool hf_hazard_defer(HfLock *lock, const void *address);
// Returns once no other thread protects the address.
void hf_hazards_wait(HfLock *lock, const void *address);

// Takes the lock. Returns how many deferred releases or frees are now the caller's.
size_t hf_hazard_clear(HfHazard *hazard);

// For the child of a fork, which has lost the other threads' stacks.
void hf_hazards_forget_lost_threads(void);
