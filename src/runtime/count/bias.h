// A bias lets one thread change a word with plain stores, which cost a fraction of an atomic operation.
//
// Each thread has a current bias, and marks the objects that it makes with it. It changes their counts only inside a
// window, a few instructions that neither wait nor call. Another thread must first end the bias: it gives the holder a
// new one, has the kernel run a memory barrier on every thread, and waits for an open window to close. After the
// barrier, either the holder's window is visible or the holder sees that its bias has changed. So the holder needs no
// fence of its own, and one barrier frees all the objects that carry the mark. count/share.h does the rest.
#pragma once
#include "base/lock.h"
#include "base/thread.h"

// From the top: 16 bits of epoch, 8 that number the holder's seat, and HF_BIASED. 0 is no bias.
typedef uint32_t HfBias;

enum { HF_BIASED = 1 << 7, HF_SEAT_COUNT = 256 };

// These are not thread-local, because a thread can end without the runtime hearing of it.
typedef struct {
    _Alignas(HF_CACHE_LINE) _Atomic HfBias bias;
    _Atomic bool in_window;
    HfThreadId thread; // 0 if vacant; under HF_LOCK_SEATS
} HfSeat;

// The first is for all the threads that have no seat of their own, and never has a bias.
HF_HIDDEN extern HfSeat hf_seats[HF_SEAT_COUNT];
HF_HIDDEN extern HF_THREAD_LOCAL size_t hf_own_seat_offset;

HF_INLINE HfSeat *hf_own_seat(void) { return (HfSeat *)(void *)((char *)hf_seats + hf_own_seat_offset); }
HF_INLINE HfBias hf_own_bias(void) { return hf_load_relaxed(&hf_own_seat()->bias); }

HF_INLINE void hf_window_close(HfSeat *seat) { hf_store_release(&seat->in_window, false); }

// Returns null unless `bias`, which is not 0, is still the thread's. Windows do not nest: any close ends them all.
HF_INLINE HfSeat *hf_window_open(HfBias bias) {
    HfSeat *seat = hf_own_seat();
    hf_store_relaxed(&seat->in_window, true);
    atomic_signal_fence(memory_order_seq_cst);
    if (hf_likely(hf_load_relaxed(&seat->bias) == bias)) return hf_not_null(seat);
    hf_window_close(seat);
    return NULL;
}

// For a word that only the holder of `bias` writes. Returns false, having done nothing, on any other thread.
HF_INLINE bool hf_store_if_biased(HfBias bias, _Atomic uint64_t *word, uint64_t value) {
    HfSeat *seat = hf_window_open(bias);
    if (!seat) return false;
    hf_store_release(word, value);
    hf_window_close(seat);
    return true;
}

void hf_bias_start(void);

// For the child of a fork, while it holds every lock.
void hf_bias_forget_lost(void);

// Gives the thread a bias, if it has not asked before and there is one to give.
void hf_bias_join(void);

// Afterwards no other thread stores under this bias. Returns true if a thread had to be interrupted.
bool hf_bias_end(HfBias bias);
