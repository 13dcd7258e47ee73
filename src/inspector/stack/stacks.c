#include "inspector/stack/stacks.h"

#include "common/map.h"
#include "inspector/base/exclusive.h"
#include "inspector/base/memory.h"
#include "inspector/base/settings.h"

#include <string.h>

// Once the store is full, which takes millions of different stacks, new ones are recorded as empty.
enum { BUCKET_COUNT = 1 << 17, STORE_WORDS = 1 << STACK_BITS };

typedef struct {
    uint64_t hash; // of the addresses and of `forks`; it stands for them in comparisons
    Stack next;
    uint16_t depth, forks;
    uintptr_t addresses[];
} Record;

// A stack's number is its position in `words`. Records are added under the lock, and found without it.
typedef struct {
    _Atomic Stack buckets[BUCKET_COUNT];
    uintptr_t words[STORE_WORDS];
} Store;

static Store *_Atomic store;

HF_INLINE Record *record_for(Stack stack) { return (Record *)&hf_load_relaxed(&store)->words[stack]; }

HF_INLINE Stack find(uint64_t hash) {
    Store *current = hf_load_acquire(&store);
    Stack stack = current ? hf_load_acquire(&current->buckets[hash % BUCKET_COUNT]) : 0;
    while (stack && record_for(stack)->hash != hash) stack = record_for(stack)->next;
    return stack;
}

static HF_COLD Stack add(uint64_t hash, const uintptr_t *addresses, size_t depth) {
    static size_t used = sizeof(Record) / sizeof(uintptr_t);
    exclusive_enter();
    if (!store) store = reserve(sizeof(Store));
    Stack stack = find(hash);
    size_t words = sizeof(Record) / sizeof(uintptr_t) + depth;
    if (!stack && used + words <= STORE_WORDS) {
        stack = (Stack)used;
        used += words;
        _Atomic Stack *bucket = &store->buckets[hash % BUCKET_COUNT];
        *record_for(stack) = (Record){hash, *bucket, (uint16_t)depth, (uint16_t)this_process.forks};
        memcpy(record_for(stack)->addresses, addresses, depth * sizeof *addresses);
        hf_store_release(bucket, stack);
    }
    exclusive_leave();
    return stack;
}

Stack stack_from(const Registers *registers, Depth depth) {
    uintptr_t addresses[MOST_FRAMES];
    size_t count = unwind(registers, addresses, depth);
    uint64_t hash = hash_word(1, (uint64_t)this_process.forks << 32);
    for (size_t i = 0; i < count; i++) hash = hash_word(hash, addresses[i]);
    Stack stack = find(hash);
    return hf_likely(stack) ? stack : add(hash, addresses, count);
}

bool stack_is_inherited(Stack stack) { return stack && record_for(stack)->forks != (uint16_t)this_process.forks; }

// Nearly every object comes from one of these, so naming it tells nothing.
static bool is_plain_allocator(const Frame *frame) {
    if (frame->origin != ORIGIN_LIBRARY || !frame->function) return false;
    return strcmp(frame->function, "+[NSObject new]") == 0 || starts_with(frame->function, "+[NSObject alloc") ||
           strcmp(frame->function, "NSAllocateObject") == 0;
}

void stack_each_frame(Stack stack, void (*visit)(const Frame *frame, void *context), void *context) {
    for (size_t i = 0; stack && i < record_for(stack)->depth; i++)
        for (const Frame *frame = frame_at(record_for(stack)->addresses[i]); frame; frame = frame->inlined_into)
            if (!is_plain_allocator(frame)) visit(frame, context);
}

const Frame *stack_top(Stack stack) {
    return stack && record_for(stack)->depth ? frame_at(record_for(stack)->addresses[0]) : NULL;
}

const Frame *stack_site(Stack stack) {
    if (!stack) return NULL;
    const Record *record = record_for(stack);
    const Frame *without_line = NULL;
    for (size_t i = 0; i < record->depth; i++) {
        // Spares the slow search of a library's symbols.
        if (image_origin(record->addresses[i]) != ORIGIN_PROGRAM) continue;
        for (const Frame *frame = frame_at(record->addresses[i]); frame; frame = frame->inlined_into) {
            if (frame->file) return frame;
            if (!without_line && frame->origin == ORIGIN_PROGRAM) without_line = frame;
        }
    }
    return without_line ? without_line : stack_top(stack);
}
