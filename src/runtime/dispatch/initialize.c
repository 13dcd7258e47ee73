#include "dispatch/initialize.h"
#include "dispatch/lookup.h"
#include "model/method.h"
#include "model/object.h"
#include "model/traits.h"

// A thread that is waiting for another thread's +initialize. It lives on that thread's stack.
typedef struct Waiter {
    HfThreadId thread;
    Class awaited;
    struct Waiter *next;
} Waiter;

static Waiter *waiters;

static HfInitialization state_of(Class cls) { return hf_load_acquire(&cls->info->initialization); }

// True if the +initialize that is running for `cls` cannot finish until this thread goes on. A thread that would close
// a circle of waiters does not wait, so following the waiters always ends.
static bool waits_for_this_thread(Class cls) {
    while (state_of(cls) == HF_INITIALIZING) {
        HfThreadId runner = cls->info->initializer;
        if (runner == hf_thread_id()) return true;
        const Waiter *waiter = waiters;
        while (waiter && waiter->thread != runner) waiter = waiter->next;
        if (!waiter) break;
        cls = waiter->awaited;
    }
    return false;
}

static void wait_for(Class cls) {
    Waiter waiter = {hf_thread_id(), cls, waiters};
    waiters = &waiter;
    hf_lock_wait(HF_CLASS_LOCK);
    Waiter **link = &waiters;
    while (*link != &waiter) link = &(*link)->next;
    *link = waiter.next;
}

void hf_initialize_forget_waiters(void) { waiters = NULL; }

static void mark_initialized(Class cls) {
    hf_store_release(&cls->info->initialization, HF_INITIALIZED);
    hf_lock_signal(HF_CLASS_LOCK);
}

// A +initialize that throws counts as finished.
static void finish(const Class *cls) {
    hf_announce_release(*cls);
    HF_HOLD(HF_CLASS_LOCK);
    mark_initialized(*cls);
}

// Returns the +initialize that this thread must now run, if there is one.
static IMP begin_initializing(Class cls) {
    SEL selector = HF_SELECTOR("initialize");
    HF_HOLD(HF_CLASS_LOCK);
    while (state_of(cls) == HF_INITIALIZING && !waits_for_this_thread(cls)) {
        if (hf_thread_lost_in_fork(cls->info->initializer))
            mark_initialized(cls);
        else
            wait_for(cls);
    }
    if (state_of(cls) != HF_UNINITIALIZED) return NULL;
    Method method = NULL;
    if (!hf_class_is(cls, HF_HIDDEN_CLASS)) method = hf_class_inherited_method(cls->isa, hf_selector_key(selector));
    cls->info->initializer = hf_thread_id();
    hf_store_release(&cls->info->initialization, method ? HF_INITIALIZING : HF_INITIALIZED);
    return method ? hf_load_relaxed(&method->imp) : NULL;
}

// Returns true if +initialize has finished for the class and all its ancestors. A class whose +initialize ran inside
// its superclass's is not ready before that one ends, or other threads could use half-made inherited state.
static bool initialize_chain(Class cls) {
    if (!cls || hf_class_is(cls, HF_READY)) return true;
    bool ancestors_done = initialize_chain(hf_superclass(cls));
    IMP imp = state_of(cls) == HF_INITIALIZED ? NULL : begin_initializing(cls);
    if (imp) {
        const Class running HF_ON_EXIT(finish) = cls;
        hf_assert(hf_no_lock_is_held());
        ((void (*)(Class, SEL))(HfFunction)imp)(cls, hf_selector_untyped(HF_SELECTOR("initialize")));
    }
    if (!ancestors_done || state_of(cls) != HF_INITIALIZED) return false;
    // Under ThreadSanitizer every message comes this way, to announce that it follows +initialize.
    hf_announce_acquire(cls);
    if (hf_checkers.races) return true;
    HF_HOLD(HF_CLASS_LOCK);
    hf_traits_set_ready(cls);
    return true;
}

void hf_initialize(Class cls) {
    if (hf_class_is(cls, HF_READY)) return;
    hf_class_require_linked(cls);
    initialize_chain(hf_class_nonmeta(cls));
}

void objc_send_initialize(id object) {
    Class cls = hf_class_of(object);
    if (cls) hf_initialize(cls);
}
