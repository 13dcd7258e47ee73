// Blocks as methods. The blocks are held in ordinary memory, where leak checkers look, and not beside the trampolines.
#include "base/lock.h"
#include "base/memory.h"
#include "base/table.h"
#include "blocks/block.h"
#include "blocks/trampolines.h"
#include "model/encoding.h"
#include <string.h>

// Without a signature, the lower bit is a leftover of the first ABI and means nothing.
enum { BLOCK_RETURNS_IN_MEMORY = HF_BLOCK_HAS_SIGNATURE | 1 << 29 };

_Static_assert(offsetof(struct Block_layout, invoke) == HF_BLOCK_INVOKE_OFFSET, "blocks/trampolines.h is out of date");

typedef struct Holder {
    const void *block;
    char *trampoline;
    struct Holder *next_free;
    bool stret;
} Holder;

// Under HF_LOCK_TRAMPOLINES.
static Holder *free_holders[2];                 // [stret]
static char *next_trampoline[2], *table_end[2]; // [stret]; those that have no holder yet
static HfTable used_holders;                    // by trampoline

static void report_removed(void *block, ...) {
    (void)block;
    hf_fatal("a method from imp_implementationWithBlock was called after imp_removeBlock");
}

static const struct Block_layout removed_block = {.invoke = report_removed};

static Holder *make_holder(bool stret) {
    if (next_trampoline[stret] == table_end[stret]) {
        char *table = hf_trampolines_map(stret);
        // The first stays unused, because UBSan reads the bytes before any function that is called by pointer.
        next_trampoline[stret] = table + HF_TRAMPOLINE_SIZE;
        table_end[stret] = table + HF_TRAMPOLINE_TABLE_SIZE;
    }
    Holder *holder = hf_allocate_permanent(sizeof *holder);
    holder->trampoline = next_trampoline[stret];
    holder->stret = stret;
    next_trampoline[stret] += HF_TRAMPOLINE_SIZE;
    const void ***link = (void *)(holder->trampoline + HF_TRAMPOLINE_TABLE_SIZE);
    *link = &holder->block;
    return holder;
}

IMP imp_implementationWithBlock(id block) {
    if (!block) return NULL;
    const struct Block_layout *copy = _Block_copy(block);
    if (!copy) return NULL;
    int flags = __atomic_load_n(&copy->flags, __ATOMIC_RELAXED);
    bool stret = HF_HAS_STRET_TABLE && (flags & BLOCK_RETURNS_IN_MEMORY) == BLOCK_RETURNS_IN_MEMORY;

    HF_HOLD(&hf_locks[HF_LOCK_TRAMPOLINES]);
    Holder *holder = free_holders[stret] ? free_holders[stret] : make_holder(stret);
    free_holders[stret] = holder->next_free;
    holder->block = copy;
    hf_table_insert(&used_holders, (uintptr_t)holder->trampoline, holder);
    return (IMP)holder->trampoline;
}

id imp_getBlock(IMP imp) {
    HF_HOLD(&hf_locks[HF_LOCK_TRAMPOLINES]);
    const Holder *holder = hf_table_find(&used_holders, (const void *)imp);
    return holder ? (id)holder->block : nil;
}

static const void *take_block(IMP imp) {
    HF_HOLD(&hf_locks[HF_LOCK_TRAMPOLINES]);
    Holder *holder = hf_table_find(&used_holders, (const void *)imp);
    if (!holder) return NULL;
    hf_table_remove(&used_holders, (uintptr_t)imp, holder);
    const void *block = holder->block;
    holder->block = &removed_block;
    holder->next_free = free_holders[holder->stret];
    free_holders[holder->stret] = holder;
    return block;
}

BOOL imp_removeBlock(IMP imp) {
    const void *block = take_block(imp);
    if (block) _Block_release(block);
    return block != NULL;
}

// The block and `self` give way to `self` and `_cmd`, which leaves every offset as it was.
char *block_copyIMPTypeEncoding_np(id block) {
    static const char implicit[] = "@0:8";
    const char *signature = block ? _Block_signature(block) : NULL;
    if (!signature) return NULL;
    const char *arguments = objc_skip_argspec(signature);
    const char *self = objc_skip_type_qualifiers(objc_skip_argspec(arguments));
    if (*self != _C_ID && *self != _C_CLASS) return NULL;

    const char *rest = objc_skip_argspec(self);
    size_t result_length = (size_t)(arguments - signature);
    char *types = hf_allocate(result_length + sizeof implicit + strlen(rest));
    char *end = mempcpy(types, signature, result_length);
    end = stpcpy(end, implicit);
    strcpy(end, rest);
    return types;
}
