#include "object/pool.h"
#include "base/memory.h"
#include "model/traits.h"
#include <objc/objc-arc.h>
#include <stdio.h>

HF_THREAD_LOCAL HfPool hf_pool;
_Atomic uintptr_t hf_pool_thread_offset;
Class hf_foundation_pool_class;

// A token is a byte offset into the array, below some bits of its thread's id. So it survives the array's growth, can
// be popped any number of times, and gives itself away on another thread.
enum { TOKEN_OFFSET_BITS = 36, LEAST_CAPACITY = 127, LARGEST_IDLE_CAPACITY = 1 << 20 };

static uintptr_t first_token(void) {
    return (hf_thread_id() % (UINTPTR_MAX >> TOKEN_OFFSET_BITS) + 1) << TOKEN_OFFSET_BITS;
}

HF_INLINE uintptr_t top_token(void) { return (uintptr_t)hf_pool.top + hf_pool.token_offset; }
static id *first_entry(const HfPool *pool) { return pool->array + HF_POOL_FIRST_ENTRY; }
static size_t entry_count(void) { return hf_pool.array ? (size_t)(hf_pool.top - first_entry(&hf_pool)) : 0; }
static id being_sent_autorelease(void) { return hf_pool.array ? hf_pool.array[0] : nil; }

typedef struct {
    HfThreadId thread;
    const HfPool *pool;
} ObservedPool;

static HfTable observed_pools; // by thread id, under HF_LOCK_POOLS

static void update_observed_pool(void) {
    HfThreadId thread = hf_thread_id();
    ObservedPool *known = hf_table_search(&observed_pools, thread, NULL, NULL);
    if (known && !hf_pool.array) {
        hf_table_remove(&observed_pools, thread, known);
        hf_free(known);
    } else if (!known) {
        known = hf_allocate(sizeof *known);
        *known = (ObservedPool){thread, &hf_pool};
        hf_table_insert(&observed_pools, thread, known);
    }
}

void hf_pools_each_entry(HfVisitor *visit, void *context) {
    HF_HOLD(&hf_locks[HF_LOCK_POOLS]);
    size_t position = 0;
    for (const ObservedPool *known; (known = hf_table_next(&observed_pools, &position));) {
        if (hf_thread_lost_in_fork(known->thread)) continue;
        for (id *entry = first_entry(known->pool); entry < known->pool->top; entry++)
            if (*entry) visit(*entry, known->pool == &hf_pool ? known : NULL, context);
    }
}

// A capacity of 0 frees the array.
static void move_array(size_t capacity) {
    size_t count = entry_count(), size = (HF_POOL_FIRST_ENTRY + capacity) * sizeof(id);
    if (!capacity) {
        hf_free((void *)hf_pool.array);
        hf_pool = (HfPool){0};
        return;
    }
    if (size >> TOKEN_OFFSET_BITS) hf_out_of_memory(size);
    id being_sent = being_sent_autorelease();
    hf_pool.array = (id *)hf_reallocate((void *)hf_pool.array, size);
    hf_pool.array[0] = being_sent;
    hf_pool.array[1] = nil;
    hf_pool.top = first_entry(&hf_pool) + count;
    hf_pool.end = first_entry(&hf_pool) + capacity;
    hf_pool.token_offset = first_token() - (uintptr_t)first_entry(&hf_pool);
}

static void resize(size_t capacity) {
    if (!hf_observer) {
        move_array(capacity);
        return;
    }
    HF_HOLD(&hf_locks[HF_LOCK_POOLS]);
    move_array(capacity);
    update_observed_pool();
}

static void drain_at_exit(void) {
    if (entry_count()) objc_autoreleasePoolPop((void *)first_token());
    resize(0);
}

static void grow(void) {
    if (!hf_pool.array) {
        hf_thread_on_exit(HF_EXIT_POOL, drain_at_exit);
        hf_store_relaxed(&hf_pool_thread_offset, (uintptr_t)&hf_pool - (uintptr_t)__builtin_thread_pointer());
    }
    resize(hf_pool.array ? 2 * entry_count() + 1 : LEAST_CAPACITY);
}

void hf_pool_forget_returned(void) {
    if (!hf_pool.return_address) return;
    hf_pool.return_address = 0;
    hf_report(HF_EVENT_AUTORELEASE, hf_pool.top[-1], NULL, 0);
}

// The object lasts until its -dealloc returns whatever its count is, and not a moment longer.
static id drop_reference_to_dying(id object) {
    if (hf_header_count(object).references) _objc_rootReleaseWasZero(object);
    return object;
}

static HF_NOINLINE id add_slowly(id object, uintptr_t return_address) {
    if (hf_is_uncounted(object)) return object;
    hf_receiving_class(object, HF_SELECTOR("autorelease"));
    hf_pool_forget_returned();
    if (hf_has_header(object) && hf_header_is_dying(object)) return drop_reference_to_dying(object);
    while (!hf_pool_try_add(object)) grow();
    hf_pool.return_address = return_address;
    hf_report(return_address ? HF_EVENT_RETURN : HF_EVENT_AUTORELEASE, object, NULL, 0);
    return object;
}

// A root class's -autorelease may itself call objc_autorelease, when an override passes the message up.
static void set_being_sent(const id *object) {
    if (!hf_pool.array) grow();
    hf_pool.array[0] = *object;
}

// A pool class that nothing has used yet cannot be where the call comes from.
static bool foundation_autoreleases_here(void) {
    return hf_foundation_pool_class &&
           hf_load_relaxed(&hf_foundation_pool_class->info->initialization) != HF_UNINITIALIZED;
}

static bool must_be_sent_autorelease(id object, uintptr_t return_address) {
    if (object == being_sent_autorelease()) return false;
    if (hf_is_uncounted(object)) return hf_class_object_counts_by_itself(object);
    if (!(hf_class_traits(hf_isa(object)) & HF_CUSTOM_AUTORELEASE)) return false;
    return return_address || !foundation_autoreleases_here();
}

id hf_autorelease_slowly(id object, uintptr_t return_address) {
    if (!must_be_sent_autorelease(object, return_address)) return add_slowly(object, return_address);
    const id outer HF_ON_EXIT(set_being_sent) = being_sent_autorelease();
    set_being_sent(&object);
    return HF_SEND(id, object, "autorelease");
}

HF_HOT id objc_autorelease(id object) {
    return hf_is_plain(object) && hf_pool_try_add_living(object) ? object : hf_autorelease_slowly(object, 0);
}

id _objc_rootAutorelease(id object) {
    return hf_is_plain(object) && hf_pool_try_add_living(object) ? object : add_slowly(object, 0);
}

static HF_NOINLINE id retain_and_autorelease_slowly(id object) { return objc_autorelease(objc_retain(object)); }

HF_HOT id objc_retainAutorelease(id object) {
    if (!hf_is_plain(object) || !hf_pool_try_add_living(object)) return retain_and_autorelease_slowly(object);
    return hf_header_retain(object);
}

static HF_NOINLINE void *push_slowly(void) {
    hf_pool_forget_returned();
    void *token = (void *)(first_token() + entry_count() * sizeof(id));
    if (!hf_pool.array) grow();
    hf_report(HF_EVENT_POOL_PUSH, nil, token, entry_count());
    return token;
}

HF_HOT void *objc_autoreleasePoolPush(void) {
    return hf_likely(hf_pool.top && !hf_observer) ? (void *)top_token() : push_slowly();
}

static HF_NOINLINE void pop_slowly(uintptr_t token) {
    if ((token ^ first_token()) >> TOKEN_OFFSET_BITS) {
        if (!token) return;
        hf_report(HF_EVENT_FOREIGN_POOL, nil, (void *)token, 0);
        hf_warn("autorelease pool %p does not belong to the thread that popped it, and was left alone", (void *)token);
        return;
    }
    if (hf_observer) {
        hf_pool_forget_returned();
        hf_report(HF_EVENT_POOL_POP, nil, (void *)token, top_token() > token ? (top_token() - token) / sizeof(id) : 0);
    }
    // A -dealloc may add entries, or move the array.
    while (top_token() > token) {
        if (hf_unlikely(hf_observer)) hf_pool_forget_returned();
        hf_release(hf_pool_take());
    }
    if (hf_unlikely((uintptr_t)hf_pool.end - (uintptr_t)hf_pool.top > LARGEST_IDLE_CAPACITY * sizeof(id)) &&
        entry_count() < LARGEST_IDLE_CAPACITY / 4)
        resize(LARGEST_IDLE_CAPACITY / 2);
}

HF_HOT void objc_autoreleasePoolPop(void *token) {
    if ((uintptr_t)token != top_token() || hf_unlikely(hf_observer)) pop_slowly((uintptr_t)token);
}

unsigned long objc_arc_autorelease_count_np(void) { return entry_count(); }

unsigned long objc_arc_autorelease_count_for_object_np(id object) {
    unsigned long count = 0;
    for (size_t index = 0; index < entry_count(); index++) count += first_entry(&hf_pool)[index] == object;
    return count;
}

void _objc_autoreleasePoolPrint(void) {
    (void)fprintf(stderr, "%zu releases pending in this thread's autorelease pools, oldest first\n", entry_count());
    for (size_t index = 0; index < entry_count(); index++)
        (void)fprintf(stderr, "  %p  %s\n", (void *)first_entry(&hf_pool)[index],
                      object_getClassName(first_entry(&hf_pool)[index]));
}
