// The functions that the optimiser inlines into programs. build-plugin compiles them to bitcode for one clang, and
// optimiser/fast_paths.c tells LLVM what memory each of them uses.
//
// Loads of a class and of a table are volatile: it is the optimiser that decides when an earlier answer still holds.
#include "base/single_thread.h"

#define likely(condition) __builtin_expect(!!(condition), true)
#define unlikely(condition) __builtin_expect(!!(condition), false)

// NOLINTBEGIN(misc-use-internal-linkage): the plug-in finds them by name
extern const void *const __holdfast_record_chunks;
void *objc_retain(void *object);
void objc_release(void *object);
void __holdfast_retain_for_callers(HfDeferredRetains *list);

// Macros, because a function would lose which way its branches go. The assembly keeps LLVM from turning this test and
// the one for nil into arithmetic.
#define IS_TAGGED(object)                                                                                              \
    unlikely(({                                                                                                        \
        __asm__ volatile("");                                                                                          \
        (uintptr_t)(object) & HF_RECEIVER_TAG_MASK;                                                                    \
    }))
#define IS_PLAIN(object) (!IS_TAGGED(object) && likely(class_has(class_of(object), HF_CLASS_ALLOWS_INLINING)))

static inline uint64_t read_word(const void *address) { return *(const volatile uint64_t *)address; }
static inline uint64_t class_of(const void *object) { return read_word(object); }
static inline uint64_t *header_of(void *object) { return (uint64_t *)object - 1; }

static inline bool class_has(uint64_t cls, uint32_t flags) {
    return (*(const uint32_t *)(cls + HF_CLASS_FLAGS_OFFSET) & flags) == flags;
}

static inline uint64_t entry_for(uint64_t cls, const HfClassTable *table) {
    return read_word(&table->entries[hf_class_table_index(cls, table->multiplier)]);
}

// Guards. Nil passes them, so that one check can come before all the tests for nil.

__attribute__((always_inline)) bool hf_inline_lists_class(const void *cls, const void *table, bool has_one_word) {
    return (has_one_word ? read_word(table) : entry_for((uintptr_t)cls, table)) == (uintptr_t)cls;
}

bool hf_inline_lists_object(const void *object, const void *table, bool has_one_word) {
    if (!object) return true;
    if (IS_TAGGED(object)) return false;
    return hf_inline_lists_class((const void *)class_of(object), table, has_one_word);
}

// What is left of another class's entry is too large to be a payload.
uint64_t hf_inline_payload(const void *object, const void *table) {
    if (!object) return 0;
    if (IS_TAGGED(object)) return UINT64_MAX;
    uint64_t cls = class_of(object);
    return entry_for(cls, table) - (cls << HF_PAYLOAD_BITS);
}

bool hf_inline_has_default_init(const void *cls) {
    return class_has((uintptr_t)cls, HF_CLASS_ALLOWS_INLINING | HF_CLASS_HAS_DEFAULT_INIT);
}

// Whether an object that is not nil has atomic properties that need no lock.
bool hf_inline_is_unshared(const void *object) { return IS_PLAIN(object) && likely(hf_is_single_threaded()); }

bool hf_inline_is_plain_or_nil(const void *object) { return !object || IS_PLAIN(object); }

// Counting. An object with a side record takes twice the code, so the caller says whether to include that.

#define COUNTS_PLAINLY(object) (HF_HAS_PLAIN_ADDITION && IS_PLAIN(object) && likely(hf_is_single_threaded()))

// A class's flag vouches for the table too.
static inline const void *chunks_if(bool with_records) {
    __builtin_assume(!with_records || __holdfast_record_chunks);
    return with_records ? __holdfast_record_chunks : (void *)0;
}

void hf_inline_retain(void *object, bool with_records) {
    if (!object) return;
    if (COUNTS_PLAINLY(object) && likely(hf_single_thread_retain(header_of(object), chunks_if(with_records)))) return;
    objc_retain(object);
}

// Releases the object only if that can end no object's life, here or on another thread.
__attribute__((always_inline)) bool hf_inline_try_release(void *object, bool with_records) {
    if (!object) return true;
    return COUNTS_PLAINLY(object) && likely(hf_single_thread_release(header_of(object), chunks_if(with_records)));
}

void hf_inline_release(void *object, bool with_records) {
    if (unlikely(!hf_inline_try_release(object, with_records))) objc_release(object);
}

void hf_inline_retain_for_callers(HfDeferredRetains *list) {
    if (list) __holdfast_retain_for_callers(list);
}

void *hf_inline_peek_weak(const void *variable) {
    void *const refused = (void *)HF_PEEK_REFUSED;
    if (unlikely(!hf_is_single_threaded()) || unlikely(!__holdfast_record_chunks)) return refused;
    uint64_t word = *(const uint64_t *)variable;
    if (!word) return (void *)0;
    if (unlikely(!hf_is_weak_handle(word))) return refused;
    void *object = hf_single_thread_peek(word, __holdfast_record_chunks);
    if (unlikely((uintptr_t)object <= HF_PEEK_REFUSED)) return object;
    return likely(class_has(class_of(object), HF_CLASS_ALLOWS_INLINING)) ? object : refused;
}
// NOLINTEND(misc-use-internal-linkage)
