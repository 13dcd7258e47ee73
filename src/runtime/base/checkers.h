// Cooperation with what may be watching the process: the inspector, a sanitizer, Valgrind or a heap profiler.
//
// ThreadSanitizer cannot see the atomics of a runtime that was built without it. So the runtime announces each ordering
// that it promises to programs, and hides the libc calls that it makes under its own locks.
#pragma once
#include "base/compiler.h"

#ifdef __SANITIZE_THREAD__
#define HF_INSTRUMENTED 1
#elif defined(__has_feature)
#define HF_INSTRUMENTED __has_feature(thread_sanitizer)
#else
#define HF_INSTRUMENTED 0
#endif

// For deliberate reads next to an address whose owner is unknown.
#define HF_UNCHECKED_READS __attribute__((no_sanitize("address", "thread")))

typedef struct {
    bool memory;      // something checks each use of memory
    bool malloc_only; // every object must be a malloc block of its own, for that checker or for a profiler
    bool races;       // ThreadSanitizer is present
    bool slow_paths;  // no class may get the flags that the fast paths test
} HfCheckers;

// Constant after start-up.
HF_HIDDEN extern HfCheckers hf_checkers;

void hf_checkers_detect(void);

HF_COLD void hf_race_checker_order(const void *address, bool acquire);
HF_COLD void hf_race_checker_ignore(bool ignore); // calls nest

// An instrumented runtime announces and hides nothing, since its own orderings are the ones being checked.
HF_INLINE bool hf_must_announce(void) { return !HF_INSTRUMENTED && hf_unlikely(hf_checkers.races); }

HF_INLINE void hf_announce_acquire(const void *address) {
    if (hf_must_announce()) hf_race_checker_order(address, true);
}

HF_INLINE void hf_announce_release(const void *address) {
    if (hf_must_announce()) hf_race_checker_order(address, false);
}

// Valgrind counts a block that only an interior pointer reaches as possibly lost, so it is told where each object
// really begins.
void hf_announce_object(void *object, size_t size);
void hf_announce_object_freed(void *object);

// LeakSanitizer does not look for pointers in mapped pages unless it is told to.
void hf_announce_roots(const void *pages, size_t size);

// Each checker has to be told of a move to another stack, and of the way back. One function must make both calls.
typedef struct {
    unsigned valgrind_id;
    const void *outer_bottom;
    size_t outer_size;
    void *outer_fake_stack, *outer_fiber;
} HfCheckedStack;

HfCheckedStack hf_announce_stack(const char *bottom, const char *top);
void hf_announce_stack_left(const HfCheckedStack *stack);

// Reads a word that may lie outside any allocation, in a page that is known to be mapped.
uintptr_t hf_peek(const void *address);
