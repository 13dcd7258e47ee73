#include "count/bias.h"
#include "base/force.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

HfSeat hf_seats[HF_SEAT_COUNT];
HF_THREAD_LOCAL size_t hf_own_seat_offset;

enum { SEAT_SHIFT = 8, EPOCH_SHIFT = 16 };

// A barrier takes microseconds, and disturbs every CPU that the process is running on. This bounds the total.
enum { MOST_BARRIERS = 4096 };

// By seat: the last epoch that has ended. Apart from the seats, whose cache lines their holders keep writing.
static _Atomic uint16_t ended[HF_SEAT_COUNT];
static _Atomic unsigned barriers_left; // changes under HF_LOCK_SEATS

// From membarrier(2); musl ships no <linux/membarrier.h>.
enum { BARRIER_PRIVATE_EXPEDITED = 1 << 3, BARRIER_REGISTER_PRIVATE_EXPEDITED = 1 << 4 };

// A retain must not change errno.
static bool membarrier(int command) {
    int saved = errno;
    bool done = syscall(SYS_membarrier, command, 0, 0) == 0;
    errno = saved;
    return done;
}

// Registering is quick only while the process has one thread.
void hf_bias_start(void) {
    const char *setting = getenv("HOLDFAST_BIAS");
    if (hf_checkers.memory || hf_checkers.slow_paths || (setting && strcmp(setting, "0") == 0)) return;
    if (membarrier(BARRIER_REGISTER_PRIVATE_EXPEDITED)) hf_store_relaxed(&barriers_left, MOST_BARRIERS);
}

// 0 once the seat has run out of epochs: an object may still carry any of them, so none is used twice.
static HfBias bias_after(size_t seat, unsigned epoch) {
    if (epoch == UINT16_MAX || !hf_load_relaxed(&barriers_left)) return 0;
    return (epoch + 1) << EPOCH_SHIFT | (HfBias)seat << SEAT_SHIFT | HF_BIASED;
}

// The seat's thread must be this one, or gone. One that a fork lost may have left its window open.
static void vacate(HfSeat *seat) {
    HfBias bias = hf_load_relaxed(&seat->bias);
    if (bias) hf_store_release(&ended[seat - hf_seats], (uint16_t)(bias >> EPOCH_SHIFT));
    hf_store_relaxed(&seat->bias, 0);
    hf_store_relaxed(&seat->in_window, false);
    seat->thread = 0;
}

void hf_bias_forget_lost(void) {
    for (HfSeat *seat = hf_seats; seat < hf_seats + HF_SEAT_COUNT; seat++)
        if (seat->thread && hf_thread_lost_in_fork(seat->thread)) vacate(seat);
}

static void leave_seat(void) {
    HF_HOLD(&hf_locks[HF_LOCK_SEATS]);
    vacate(hf_own_seat());
    hf_own_seat_offset = 0;
}

static void take_seat(void) {
    HF_HOLD(&hf_locks[HF_LOCK_SEATS]);
    for (size_t index = 1; index < HF_SEAT_COUNT; index++) {
        HfSeat *seat = &hf_seats[index];
        HfBias bias = seat->thread ? 0 : bias_after(index, hf_load_relaxed(&ended[index]));
        if (!bias) continue;
        seat->thread = hf_thread_id();
        hf_store_relaxed(&seat->bias, bias);
        hf_own_seat_offset = index * sizeof *seat;
        return;
    }
}

void hf_bias_join(void) {
    static HF_THREAD_LOCAL bool asked;
    if (hf_likely(asked)) return;
    asked = true;
    if (!hf_load_relaxed(&barriers_left) || hf_thread_is_exiting()) return;
    take_seat();
    if (hf_own_seat_offset) hf_thread_on_exit(HF_EXIT_SEAT, leave_seat);
}

// A sandbox that the program has entered since start-up may refuse the barrier. No CPU keeps a store to itself for as
// long as this, so waiting has the same effect.
enum { STORE_DRAIN_NS = 20 * 1000 * 1000, WINDOW_POLL_NS = 20 * 1000 };

static void interrupt_holder(HfSeat *seat, HfBias bias) {
    unsigned left = hf_load_relaxed(&barriers_left);
    if (left && !hf_forced(HF_FORCE_BIAS)) hf_store_relaxed(&barriers_left, left - 1);
    hf_store_relaxed(&seat->bias, bias_after((size_t)(seat - hf_seats), bias >> EPOCH_SHIFT));
    if (!membarrier(BARRIER_PRIVATE_EXPEDITED)) {
        hf_store_relaxed(&barriers_left, 0);
        hf_nap(STORE_DRAIN_NS);
    }
    for (unsigned round = 0; hf_load_acquire(&seat->in_window);)
        if (!hf_back_off(&round)) hf_nap(WINDOW_POLL_NS);
}

bool hf_bias_end(HfBias bias) {
    size_t index = (bias >> SEAT_SHIFT) % HF_SEAT_COUNT;
    uint16_t epoch = (uint16_t)(bias >> EPOCH_SHIFT);
    if (epoch <= hf_load_acquire(&ended[index]) || bias == hf_own_bias()) return false;
    HF_HOLD(&hf_locks[HF_LOCK_SEATS]);
    if (epoch <= hf_load_relaxed(&ended[index])) return false;
    interrupt_holder(&hf_seats[index], bias);
    hf_store_release(&ended[index], epoch);
    return true;
}
