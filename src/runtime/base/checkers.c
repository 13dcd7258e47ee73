#include "base/checkers.h"
#include "base/force.h"
#include "base/observer.h"
#include <valgrind/memcheck.h>

// A sanitizer's runtime exports these from the executable; without one they are null.
#define SANITIZER_INTERFACE __attribute__((weak, visibility("default")))
SANITIZER_INTERFACE size_t __sanitizer_get_allocated_size(const volatile void *block);
SANITIZER_INTERFACE void __lsan_register_root_region(const void *start, size_t size);
SANITIZER_INTERFACE void __tsan_acquire(void *address);
SANITIZER_INTERFACE void __tsan_release(void *address);
SANITIZER_INTERFACE void AnnotateIgnoreWritesBegin(const char *file, int line);
SANITIZER_INTERFACE void AnnotateIgnoreWritesEnd(const char *file, int line);

HfCheckers hf_checkers;
const HfObserver *hf_observer;
static bool under_valgrind;

void hf_checkers_detect(void) {
    // Only Memcheck answers this request. Valgrind's profilers should see the allocator that programs really get.
    char probe = 0, validity;
    under_valgrind = VALGRIND_GET_VBITS(&probe, &validity, 1) == 1;
    hf_checkers.races = __tsan_acquire != NULL;
    hf_checkers.memory = hf_observer || under_valgrind || __sanitizer_get_allocated_size != NULL;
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

unsigned hf_announce_stack(const char *bottom, const char *top) {
    return under_valgrind ? VALGRIND_STACK_REGISTER(bottom, top) : 0;
}

void hf_announce_stack_freed(unsigned stack) {
    if (under_valgrind) VALGRIND_STACK_DEREGISTER(stack);
}

HF_UNCHECKED_READS uintptr_t hf_peek(const void *address) {
    if (!under_valgrind) return *(const volatile uintptr_t *)address;
    VALGRIND_DISABLE_ERROR_REPORTING;
    uintptr_t word = *(const volatile uintptr_t *)address;
    (void)VALGRIND_MAKE_MEM_DEFINED(&word, sizeof word);
    VALGRIND_ENABLE_ERROR_REPORTING;
    return word;
}
