// Blocks as methods. A page of trampolines is written once and then made executable, never to change again. The blocks
// are held in ordinary memory, where leak checkers look.
#include "base/lock.h"
#include "base/memory.h"
#include "base/table.h"
#include "blocks/block.h"
#include "blocks/trampolines.h"
#include "model/encoding.h"
#include <errno.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

// Without a signature, the lower bit is a leftover of the first ABI and means nothing.
enum { BLOCK_RETURNS_IN_MEMORY = HF_BLOCK_HAS_SIGNATURE | 1 << 29 };

_Static_assert(offsetof(struct Block_layout, invoke) == HF_BLOCK_INVOKE_OFFSET, "blocks/trampolines.h is out of date");

typedef struct {
    char code[HF_TRAMPOLINE_CODE_SIZE];
    const void *const *block;
} Trampoline;

typedef struct Holder {
    const void *block;
    Trampoline *trampoline;
    struct Holder *next_free;
    bool stret;
} Holder;

// Under HF_LOCK_TRAMPOLINES.
static Holder *free_holders[2]; // [stret]
static HfTable used_holders;    // by trampoline

static void report_removed(void *block, ...) {
    (void)block;
    hf_fatal("a method from imp_implementationWithBlock was called after imp_removeBlock");
}

static const struct Block_layout removed_block = {.invoke = report_removed};

static int code_protection(void) {
#if defined(PROT_BTI) && defined(HWCAP2_BTI)
    if (getauxval(AT_HWCAP2) & HWCAP2_BTI) return PROT_READ | PROT_EXEC | PROT_BTI;
#endif
    return PROT_READ | PROT_EXEC;
}

static Holder *make_page(bool stret) {
    const size_t size = (size_t)sysconf(_SC_PAGESIZE), count = size / sizeof(Trampoline);
    Trampoline *page = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) hf_out_of_memory(size);
    Holder *holders = hf_allocate_permanent(count * sizeof *holders);
    // The first place stays empty, because UBSan reads the bytes before any function that is called by pointer.
    for (size_t i = 1; i < count; i++) {
        holders[i] = (Holder){&removed_block, &page[i], i + 1 < count ? &holders[i + 1] : NULL, stret};
        memcpy(page[i].code, stret ? hf_trampoline_pattern_stret : hf_trampoline_pattern, sizeof page[i].code);
        page[i].block = &holders[i].block;
    }
    __builtin___clear_cache((char *)page, (char *)page + size);
    if (mprotect(page, size, code_protection()))
        hf_fatal("imp_implementationWithBlock cannot make memory executable (%s); a security policy may forbid it",
                 strerror(errno));
    return &holders[1];
}

IMP imp_implementationWithBlock(id block) {
    if (!block) return NULL;
    const struct Block_layout *copy = _Block_copy(block);
    if (!copy) return NULL;
    bool stret = !(~__atomic_load_n(&copy->flags, __ATOMIC_RELAXED) & BLOCK_RETURNS_IN_MEMORY);

    HF_HOLD(&hf_locks[HF_LOCK_TRAMPOLINES]);
    Holder *holder = free_holders[stret] ? free_holders[stret] : make_page(stret);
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
    strcpy(stpcpy(mempcpy(types, signature, result_length), implicit), rest);
    return types;
}
