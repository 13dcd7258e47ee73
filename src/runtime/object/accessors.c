// The calls that synthesised property accessors make. An atomic property is guarded by the stripe of its ivar's
// address, or while it holds an object and its owner has a bias, by that.
#include "count/revoke.h"
#include "object/guarded.h"
#include "object/returned.h"
#include <objc/objc-accessors.h>

HF_INLINE id *ivar_at(id self, ptrdiff_t offset) { return (id *)(void *)((char *)self + offset); }

HF_INLINE HfLock *lock_ivar(id self, id *ivar) {
    if (hf_has_header(self) && hf_load_acquire(hf_header(self)) & HF_HEADER_BIASED) hf_object_settle_bias(self);
    HfLock *lock = hf_stripe_lock(ivar);
    hf_lock(lock);
    return lock;
}

static HF_NOINLINE id get_under_lock(id self, id *ivar, uintptr_t return_address) {
    HfLock *lock = lock_ivar(self, ivar);
    return hf_return_object(hf_unlock_and_retain(lock, *ivar), return_address);
}

// The value is only touched inside the sequence, since another thread could free it as soon as the bias is revoked.
// It must have the same bias as its owner, and its count in its header.
HF_INLINE bool load_and_retain_if_biased(HfBias bias, id *ivar, id *value) {
    const HfHeader checked = HF_HEADER_FULL | HF_HEADER_BIAS | HF_HEADER_RECORD;
    return bias && hf_rseq_load_and_add(hf_own_bias_address(), bias, ivar, checked, hf_header_bits_for(bias),
                                        HF_HEADER_ONE, value);
}

HF_HOT id objc_getProperty(id self, SEL selector, ptrdiff_t offset, BOOL atomic) {
    (void)selector;
    if (hf_unlikely(!self)) return nil;
    id *ivar = ivar_at(self, offset);
    if (!atomic) return *ivar;
    id value;
    if (!load_and_retain_if_biased(hf_object_bias(self), ivar, &value))
        return get_under_lock(self, ivar, HF_RETURN_ADDRESS);
    return hf_return_object(value, HF_RETURN_ADDRESS);
}

HF_INLINE id exchange(id *ivar, id value) {
    id old = *ivar;
    *ivar = value;
    return old;
}

static HF_NOINLINE void replace_under_lock(id self, id *ivar, id value) {
    HfLock *lock = lock_ivar(self, ivar);
    hf_unlock_and_release(lock, exchange(ivar, value));
}

// A getter further up this thread's stack may be sending -retain to the old value.
static HF_NOINLINE void release_under_lock(id *ivar, id old) {
    HfLock *lock = hf_stripe_lock(ivar);
    hf_lock(lock);
    hf_unlock_and_release(lock, old);
}

// The ivar takes over the caller's reference to `value`.
HF_INLINE void replace(id self, id *ivar, id value, bool atomic) {
    if (!atomic) {
        hf_release(exchange(ivar, value));
        return;
    }
    HfBias bias = hf_object_bias(self);
    id old = bias ? *ivar : nil;
    if (!bias || !hf_store_if_biased(bias, (void *)ivar, (uintptr_t)old, (uintptr_t)value))
        replace_under_lock(self, ivar, value);
    else if (hf_is_plain(old))
        hf_release(old);
    else if (old)
        release_under_lock(ivar, old);
}

// Apple's runtime sends -copyWithZone:, and libobjc2 sends -copy. A class written for either works here.
static HF_NOINLINE id copy_slowly(id value, bool mutable) {
    SEL with_zone = mutable ? HF_MESSAGE("mutableCopyWithZone:") : hf_copy_selector;
    Class cls = hf_class_of(value);
    if (cls && hf_find_method(cls, with_zone)) return (id)hf_send_with(value, with_zone, NULL);
    return mutable ? HF_SEND(id, value, "mutableCopy") : HF_SEND(id, value, "copy");
}

HF_INLINE id copy_of(id value) {
    const HfCacheEntry *entry =
        hf_likely(hf_in_memory(value)) ? hf_cache_find_imp(hf_isa(value), hf_copy_selector) : NULL;
    if (hf_unlikely(!entry)) return copy_slowly(value, false);
    return ((id(*)(id, SEL, void *))hf_cache_value(entry))(value, hf_copy_selector, NULL);
}

enum { RETAIN, COPY, MUTABLE_COPY };

HF_INLINE void set(id self, ptrdiff_t offset, id value, bool atomic, int how) {
    if (hf_unlikely(!self)) return;
    if (how == RETAIN)
        value = hf_retain_to_store(value);
    else
        value = how == MUTABLE_COPY ? copy_slowly(value, true) : copy_of(value);
    replace(self, ivar_at(self, offset), value, atomic);
}

void objc_setProperty(id self, SEL selector, ptrdiff_t offset, id value, BOOL atomic, signed char copy) {
    (void)selector;
    set(self, offset, value, atomic, copy);
}

#define DEFINE_SETTER(name, atomic, how)                                                                               \
    void name(id self, SEL selector, id value, ptrdiff_t offset) {                                                     \
        (void)selector;                                                                                                \
        set(self, offset, value, atomic, how);                                                                         \
    }

DEFINE_SETTER(objc_setProperty_atomic, true, RETAIN)
DEFINE_SETTER(objc_setProperty_nonatomic, false, RETAIN)
DEFINE_SETTER(objc_setProperty_atomic_copy, true, COPY)
DEFINE_SETTER(objc_setProperty_nonatomic_copy, false, COPY)

// `first` and `second` are the addresses that may be the ivar.
HF_INLINE void copy_struct(void *to, const void *from, ptrdiff_t size, bool atomic, const void *first,
                           const void *second) {
    HfLock *a = hf_stripe_lock(first), *b = hf_stripe_lock(second);
    if (atomic) hf_lock(a < b ? a : b);
    if (atomic && a != b) hf_lock(a < b ? b : a);
    memmove(to, from, (size_t)size);
    if (atomic && a != b) hf_unlock(b);
    if (atomic) hf_unlock(a);
}

void objc_getPropertyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong) {
    (void)hasStrong;
    copy_struct(to, from, size, atomic, from, from);
}

void objc_setPropertyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong) {
    (void)hasStrong;
    copy_struct(to, from, size, atomic, to, to);
}

void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong) {
    (void)hasStrong;
    copy_struct(to, from, size, atomic, to, from);
}

// A C++ copy is user code, so it runs under a hazard on the ivar, which keeps out other accessors of that ivar alone.
typedef void CppCopy(void *to, const void *from);

static void wait_and_set_hazard(HfHazard *hazard, const void *ivar) {
    HF_HOLD(hf_stripe_lock(ivar));
    hf_hazards_wait(held_lock, ivar);
    hf_hazard_set(hazard, held_lock, ivar);
}

static void copy_under_hazard(const void *ivar, void *to, const void *from, CppCopy *copy) {
    HfHazard hazard HF_ON_EXIT(hf_hazard_clear);
    wait_and_set_hazard(&hazard, ivar);
    copy(to, from);
}

void objc_getCppObjectAtomic(void *to, const void *from, CppCopy *copy) { copy_under_hazard(from, to, from, copy); }
void objc_setCppObjectAtomic(void *to, const void *from, CppCopy *copy) { copy_under_hazard(to, to, from, copy); }

void objc_copyCppObjectAtomic(void *to, const void *from, CppCopy *copy) {
    bool to_first = (uintptr_t)to < (uintptr_t)from;
    HfHazard hazard HF_ON_EXIT(hf_hazard_clear);
    wait_and_set_hazard(&hazard, to_first ? to : from);
    copy_under_hazard(to_first ? from : to, to, from, copy);
}
