#include "count/bias.h"
#include "base/force.h"
#include "count/barrier.h"
#include "count/rate_limit.h"
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

HfHolder hf_holders[HF_HOLDER_COUNT];
HF_THREAD_LOCAL uint16_t hf_own_holder_offset;
HF_THREAD_LOCAL uint16_t hf_allocations_until_review;

// Above the bias in force, a holder's state has the last epoch that was issued, and whether a thread has the entry.
// A bias stays in force when its thread ends, and passes to the next one, so that threads do not use up epochs.
enum { LAST_EPOCH = UINT32_MAX / HF_HOLDER_COUNT, ISSUED_EPOCH_SHIFT = 32 };
#define OCCUPIED ((uint64_t)1 << 63)

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a sequence reads the low half of the state");

// A revocation takes microseconds, and disturbs every CPU that the process is running on. At the process's full rate,
// the epochs of all the holders last for four years.
static const HfRate process_rate = {.burst = 1024, .interval_ms = 32};
static const HfRate class_rate = {.burst = 8, .interval_ms = 4000};
static _Atomic uint64_t process_bucket;

// A prime, so that reviews do not keep falling on the same class in a loop that makes several kinds of object.
enum { REVIEW_INTERVAL = 1021 };

static _Atomic bool enabled;

void hf_bias_start(void) {
    const char *setting = getenv("HOLDFAST_BIAS");
    if (setting && strcmp(setting, "0") == 0) return;
    // ThreadSanitizer cannot see into a sequence.
    if (HF_INSTRUMENTED || hf_checkers.memory || hf_checkers.slow_paths) return;
    hf_store_relaxed(&enabled, hf_rseq_is_available() && hf_barrier_register());
}

static uint32_t epoch_of(HfBias bias) { return bias / HF_HOLDER_COUNT; }
static uint32_t issued_epoch(uint64_t state) { return (state >> ISSUED_EPOCH_SHIFT) & LAST_EPOCH; }

static bool is_used_up(uint64_t state) {
    size_t forced = hf_forced(HF_FORCE_EPOCHS);
    return !(HfBias)state && issued_epoch(state) >= (forced ? forced : LAST_EPOCH);
}

// Taking and leaving an entry of the table.

static void note_cpu_clock(HfHolder *holder) {
    clockid_t cpu_clock;
    if (pthread_getcpuclockid(pthread_self(), &cpu_clock) == 0) atomic_store(&holder->cpu_clock, cpu_clock);
}

static void vacate(HfHolder *holder) { atomic_fetch_and(&holder->state, ~OCCUPIED); }

static void leave_table(void) {
    HfHolder *holder = hf_own_holder();
    hf_own_holder_offset = 0;
    vacate(holder);
}

static void join_table(void) {
    if (hf_thread_is_exiting() || !hf_rseq_is_available()) return;
    for (HfHolder *holder = hf_holders + 1; holder < hf_holders + HF_HOLDER_COUNT; holder++) {
        uint64_t state = hf_load_relaxed(&holder->state);
        if (state & OCCUPIED || is_used_up(state)) continue;
        if (!atomic_compare_exchange_strong(&holder->state, &state, state | OCCUPIED)) continue;
        note_cpu_clock(holder);
        hf_own_holder_offset = (uint16_t)((char *)holder - (char *)hf_holders);
        hf_thread_on_exit(HF_EXIT_BIAS, leave_table);
        return;
    }
}

void hf_bias_forget_lost_threads(void) {
    for (HfHolder *holder = hf_holders + 1; holder < hf_holders + HF_HOLDER_COUNT; holder++) {
        if (holder == hf_own_holder())
            note_cpu_clock(holder);
        else if (hf_load_relaxed(&holder->state) & OCCUPIED)
            vacate(holder);
    }
}

// Issuing.

HfBias hf_bias_renew(void) {
    HfHolder *holder = hf_own_holder();
    uint64_t state = hf_load_relaxed(&holder->state);
    if ((HfBias)state) return (HfBias)state;
    if (holder == hf_holders || is_used_up(state) || !hf_load_relaxed(&enabled)) return 0;
    if (!hf_rate_has_token(&process_bucket, process_rate)) return 0;
    uint32_t epoch = issued_epoch(state) + 1;
    HfBias bias = epoch * HF_HOLDER_COUNT + (HfBias)(holder - hf_holders);
    uint64_t renewed = OCCUPIED | (uint64_t)epoch << ISSUED_EPOCH_SHIFT | bias;
    // Only a signal handler on this thread can have come first.
    return atomic_compare_exchange_strong(&holder->state, &state, renewed) ? bias : (HfBias)state;
}

static HfBias review(Class cls) {
    if (!hf_load_relaxed(&enabled)) return 0;
    if (hf_class_is(cls, HF_OFTEN_SHARED)) {
        if (!hf_rate_has_token(&cls->info->revocation_bucket, class_rate)) return 0;
        atomic_fetch_and_explicit(&cls->flags, ~(uint32_t)HF_OFTEN_SHARED, memory_order_relaxed);
    }
    if (is_used_up(hf_load_relaxed(&hf_own_holder()->state))) leave_table();
    if (!hf_own_holder_offset) join_table();
    return hf_bias_renew();
}

HfBias hf_bias_review(Class cls) {
    HfBias bias = review(cls);
    hf_allocations_until_review = bias ? 0 : REVIEW_INTERVAL;
    return bias;
}

// Revoking.

static bool is_revoked(HfBias bias) {
    return epoch_of(bias) <= hf_load_acquire(&hf_holders[bias % HF_HOLDER_COUNT].revoked_epoch);
}

// The bias has been withdrawn, so that no sequence which starts from now on can use it.
static void stop_running_sequence(const HfHolder *holder, HfBias bias) {
    if (hf_barrier_by_interrupt()) return;
    hf_store_relaxed(&enabled, false);
    if (hf_barrier_by_migration()) return;
    // The last resort, and the only wait: until the holder notices by itself, or is seen off its CPU.
    while (!is_revoked(bias) && !hf_thread_is_descheduled(atomic_load(&holder->cpu_clock))) sched_yield();
}

static HF_NOINLINE bool revoke_slowly(HfBias bias) {
    HfHolder *holder = &hf_holders[bias % HF_HOLDER_COUNT];
    uint64_t state = atomic_load(&holder->state);
    bool withdrawn_here = false;
    while ((HfBias)state == bias && !withdrawn_here)
        withdrawn_here = atomic_compare_exchange_weak(&holder->state, &state, state - bias);

    // Whoever withdrew the bias may be suspended before its barrier, so each thread that gets here issues its own.
    if (state & OCCUPIED && holder != hf_own_holder()) {
        int saved_errno = errno;
        stop_running_sequence(holder, bias);
        errno = saved_errno;
    }
    uint32_t revoked = hf_load_relaxed(&holder->revoked_epoch);
    while (revoked < epoch_of(bias) &&
           !atomic_compare_exchange_weak(&holder->revoked_epoch, &revoked, epoch_of(bias))) {
    }
    if (withdrawn_here && !hf_forced(HF_FORCE_BIAS)) hf_rate_take_token(&process_bucket, process_rate);
    return withdrawn_here;
}

bool hf_bias_revoke(HfBias bias) { return !is_revoked(bias) && revoke_slowly(bias); }

void hf_bias_charge_class(Class cls) {
    if (hf_forced(HF_FORCE_BIAS)) return;
    for (; cls; cls = hf_superclass(cls)) {
        hf_rate_take_token(&cls->info->revocation_bucket, class_rate);
        if (!hf_rate_has_token(&cls->info->revocation_bucket, class_rate))
            atomic_fetch_or_explicit(&cls->flags, HF_OFTEN_SHARED, memory_order_relaxed);
        // An instance of a class that was made at run time, as for key-value observing, often began life above it.
        if (!hf_class_is(cls, HF_DYNAMIC | HF_HIDDEN_CLASS)) return;
    }
}
