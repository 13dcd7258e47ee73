#include "base/checkers.h"
#include "base/error.h"
#include "base/force.h"
#include "base/observer.h"
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

// A sanitizer's runtime exports these from the executable; without one they are null.
#define SANITIZER_INTERFACE __attribute__((weak, visibility("default")))
SANITIZER_INTERFACE size_t __sanitizer_get_allocated_size(const volatile void *block);
SANITIZER_INTERFACE void __lsan_register_root_region(const void *start, size_t size);
SANITIZER_INTERFACE void __sanitizer_start_switch_fiber(void **fake_stack, const void *bottom, size_t size);
SANITIZER_INTERFACE void __sanitizer_finish_switch_fiber(void *fake_stack, const void **old_bottom, size_t *old_size);
SANITIZER_INTERFACE void *__tsan_get_current_fiber(void);
SANITIZER_INTERFACE void *__tsan_create_fiber(unsigned flags);
SANITIZER_INTERFACE void __tsan_switch_to_fiber(void *fiber, unsigned flags);
SANITIZER_INTERFACE void __tsan_destroy_fiber(void *fiber);
SANITIZER_INTERFACE void __tsan_acquire(void *address);
SANITIZER_INTERFACE void __tsan_release(void *address);
SANITIZER_INTERFACE void AnnotateIgnoreWritesBegin(const char *file, int line);
SANITIZER_INTERFACE void AnnotateIgnoreWritesEnd(const char *file, int line);

HfCheckers hf_checkers;
const HfObserver *hf_observer;
static bool under_valgrind;

// Libraries that are loaded only to watch malloc. One that merely replaces it is no reason to give up the slabs.
static int is_malloc_watcher(struct dl_phdr_info *image, size_t size, void *unused) {
    (void)size, (void)unused;
    static const char *const prefixes[] = {
        "vgpreload_massif", "vgpreload_dhat",     "vgpreload_helgrind", "vgpreload_drd", "libheaptrack_preload",
        "libmemusage.",     "libc_malloc_debug.", "libefence.",         "libduma.",
    };
    const char *slash = image->dlpi_name ? strrchr(image->dlpi_name, '/') : NULL;
    for (size_t index = 0; slash && index < HF_COUNT_OF(prefixes); index++)
        if (strncmp(slash + 1, prefixes[index], strlen(prefixes[index])) == 0) return true;
    return false;
}

// tcmalloc and jemalloc watch only when the environment tells them to.
static bool allocator_is_profiling(void) {
    const char *jemalloc_options = getenv("MALLOC_CONF");
    return getenv("HEAPPROFILE") || getenv("HEAPCHECK") || (jemalloc_options && strstr(jemalloc_options, "prof:true"));
}

static bool wants_malloc_only(void) {
    const char *choice = getenv("HOLDFAST_HEAP");
    if (!choice || !*choice) return allocator_is_profiling() || dl_iterate_phdr(is_malloc_watcher, NULL);
    if (strcmp(choice, "malloc") == 0) return true;
    if (strcmp(choice, "slabs") == 0) return false;
    hf_fatal("HOLDFAST_HEAP is \"%s\", but it can only be \"malloc\" or \"slabs\"", choice);
}

void hf_checkers_detect(void) {
    if (hf_forced(HF_FORCE_FAST_PATHS)) return;
    // Only Memcheck answers this request. Valgrind's profilers of time should see the code that programs really run.
    char probe = 0, validity;
    under_valgrind = VALGRIND_GET_VBITS(&probe, &validity, 1) == 1;
    hf_checkers.races = __tsan_acquire != NULL;
    hf_checkers.memory = hf_observer || under_valgrind || __sanitizer_get_allocated_size != NULL;
    hf_checkers.malloc_only = wants_malloc_only() || hf_checkers.memory;
    hf_checkers.slow_paths = hf_observer || hf_checkers.races || hf_forced(HF_FORCE_SATURATION);
}

void hf_race_checker_order(const void *address, bool acquire) {
    (acquire ? __tsan_acquire : __tsan_release)((void *)address);
}

void hf_race_checker_ignore(bool ignore) {
    (ignore ? AnnotateIgnoreWritesBegin : AnnotateIgnoreWritesEnd)(__FILE__, __LINE__);
}

void hf_announce_object(void *object, size_t size) {
    if (under_valgrind) VALGRIND_MALLOCLIKE_BLOCK(object, size, 0, true);
}

void hf_announce_object_freed(void *object) {
    if (under_valgrind) VALGRIND_FREELIKE_BLOCK(object, 0);
}

void hf_announce_roots(const void *pages, size_t size) {
    if (__lsan_register_root_region) __lsan_register_root_region(pages, size);
}

// A sanitizer must not keep its own record of a frame that begins on one stack and ends on another.
#ifdef __clang__
#define CHANGES_STACK __attribute__((disable_sanitizer_instrumentation, no_sanitize("address")))
#else
#define CHANGES_STACK HF_UNCHECKED_READS
#endif

static HF_THREAD_LOCAL unsigned nested_stacks;

CHANGES_STACK HfCheckedStack hf_announce_stack(const char *bottom, const char *top) {
    HfCheckedStack stack = {.valgrind_id = under_valgrind ? VALGRIND_STACK_REGISTER(bottom, top) : 0};
    if (__sanitizer_start_switch_fiber) {
        __sanitizer_start_switch_fiber(&stack.outer_fake_stack, bottom, (size_t)(top - bottom));
        __sanitizer_finish_switch_fiber(NULL, &stack.outer_bottom, &stack.outer_size);
    }
    // ThreadSanitizer has room for 64K frames in each fiber, which is enough for the first extra stack too. A new fiber
    // is put off until then, because it does not count as the owner of the thread's mutexes.
    if (__tsan_create_fiber && nested_stacks++) {
        stack.outer_fiber = __tsan_get_current_fiber();
        __tsan_switch_to_fiber(__tsan_create_fiber(0), 0);
    }
    return stack;
}

CHANGES_STACK void hf_announce_stack_left(const HfCheckedStack *stack) {
    if (under_valgrind) VALGRIND_STACK_DEREGISTER(stack->valgrind_id);
    if (__sanitizer_start_switch_fiber) {
        __sanitizer_start_switch_fiber(NULL, stack->outer_bottom, stack->outer_size);
        __sanitizer_finish_switch_fiber(stack->outer_fake_stack, NULL, NULL);
    }
    if (__tsan_create_fiber && --nested_stacks) {
        void *fiber = __tsan_get_current_fiber();
        __tsan_switch_to_fiber(stack->outer_fiber, 0);
        __tsan_destroy_fiber(fiber);
    }
}

HF_UNCHECKED_READS uintptr_t hf_peek(const void *address) {
    if (!under_valgrind) return *(const volatile uintptr_t *)address;
    VALGRIND_DISABLE_ERROR_REPORTING;
    uintptr_t word = *(const volatile uintptr_t *)address;
    (void)VALGRIND_MAKE_MEM_DEFINED(&word, sizeof word);
    VALGRIND_ENABLE_ERROR_REPORTING;
    return word;
}
