// Darwin's atomic operations, spin locks and queues. Those named ...Barrier are sequentially consistent; the others
// order nothing else on a Mac with an ARM CPU, and here neither.
#ifndef _OSATOMIC_H_
#define _OSATOMIC_H_
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

typedef int64_t OSAtomic_int64_aligned64_t;

// Each returns the new value.
#define __OSATOMIC_ARITHMETIC(suffix, Integer, order)                                                                  \
    __header_inline Integer OSAtomicAdd##suffix(Integer amount, volatile Integer *value) {                             \
        return __atomic_add_fetch(value, amount, order);                                                               \
    }                                                                                                                  \
    __header_inline Integer OSAtomicIncrement##suffix(volatile Integer *value) {                                       \
        return OSAtomicAdd##suffix(1, value);                                                                          \
    }                                                                                                                  \
    __header_inline Integer OSAtomicDecrement##suffix(volatile Integer *value) {                                       \
        return OSAtomicAdd##suffix(-1, value);                                                                         \
    }

// Each returns the new value, or the old one if it is named ...Orig.
#define __OSATOMIC_BITWISE(Name, name, suffix, order)                                                                  \
    __header_inline int32_t OSAtomic##Name##32##suffix(uint32_t mask, volatile uint32_t *value) {                      \
        return (int32_t)__atomic_##name##_fetch(value, mask, order);                                                   \
    }                                                                                                                  \
    __header_inline int32_t OSAtomic##Name##32Orig##suffix(uint32_t mask, volatile uint32_t *value) {                  \
        return (int32_t)__atomic_fetch_##name(value, mask, order);                                                     \
    }

#define __OSATOMIC_SWAP(suffix, Type, order)                                                                           \
    __header_inline bool OSAtomicCompareAndSwap##suffix(Type expected, Type replacement, Type volatile *value) {       \
        return __atomic_compare_exchange_n(value, &expected, replacement, false, order, order);                        \
    }

// Each returns the bit's old value. Bit 0 is the highest of the first byte.
#define __OSATOMIC_BITS(suffix, order)                                                                                 \
    __header_inline bool OSAtomicTestAndSet##suffix(uint32_t bit, volatile void *bytes) {                              \
        uint8_t mask = (uint8_t)(0x80 >> bit % 8);                                                                     \
        return __atomic_fetch_or((volatile uint8_t *)bytes + bit / 8, mask, order) & mask;                             \
    }                                                                                                                  \
    __header_inline bool OSAtomicTestAndClear##suffix(uint32_t bit, volatile void *bytes) {                            \
        uint8_t mask = (uint8_t)(0x80 >> bit % 8);                                                                     \
        return __atomic_fetch_and((volatile uint8_t *)bytes + bit / 8, (uint8_t)~mask, order) & mask;                  \
    }

#define __OSATOMIC_ALL(suffix, order)                                                                                  \
    __OSATOMIC_ARITHMETIC(32##suffix, int32_t, order)                                                                  \
    __OSATOMIC_ARITHMETIC(64##suffix, int64_t, order)                                                                  \
    __OSATOMIC_BITWISE(Or, or, suffix, order)                                                                          \
    __OSATOMIC_BITWISE(And, and, suffix, order)                                                                        \
    __OSATOMIC_BITWISE(Xor, xor, suffix, order)                                                                        \
    __OSATOMIC_SWAP(32##suffix, int32_t, order)                                                                        \
    __OSATOMIC_SWAP(64##suffix, int64_t, order)                                                                        \
    __OSATOMIC_SWAP(Int##suffix, int, order)                                                                           \
    __OSATOMIC_SWAP(Long##suffix, long, order)                                                                         \
    __OSATOMIC_SWAP(Ptr##suffix, void *, order)                                                                        \
    __OSATOMIC_BITS(suffix, order)

__OSATOMIC_ALL(, __ATOMIC_RELAXED)
__OSATOMIC_ALL(Barrier, __ATOMIC_SEQ_CST)

__header_inline void OSMemoryBarrier(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

/// A thread that waits for one of these sleeps. Any thread may unlock it.
typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0

/// A last-in, first-out list of the caller's structures, each of which has a pointer at `offset` for the link.
typedef volatile struct {
    void *opaque1;
    OSSpinLock opaque2;
} OSQueueHead;
// clang-format off
#define OS_ATOMIC_QUEUE_INIT {NULL, 0}
// clang-format on

__BEGIN_DECLS
void OSSpinLockLock(volatile OSSpinLock *lock);
bool OSSpinLockTry(volatile OSSpinLock *lock);
void OSSpinLockUnlock(volatile OSSpinLock *lock);

void OSAtomicEnqueue(OSQueueHead *queue, void *element, size_t offset);
void *OSAtomicDequeue(OSQueueHead *queue, size_t offset);
__END_DECLS

#endif
