#include "inspector/stack/unwind.h"

#include "inspector/base/exclusive.h"
#include "inspector/base/memory.h"
#include "inspector/stack/symbols.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>

#ifdef __x86_64__
enum { DWARF_FP = 6, DWARF_SP = 7 };

Registers registers_at_signal(const ucontext_t *context) {
    const greg_t *saved = context->uc_mcontext.gregs;
    return (Registers){
        .pc = (uintptr_t)saved[REG_RIP], .sp = (uintptr_t)saved[REG_RSP], .fp = (uintptr_t)saved[REG_RBP]};
}

Registers registers_before_call(Registers callee) {
    return (Registers){.pc = *(uintptr_t *)callee.sp - 1, .sp = callee.sp + sizeof(void *), .fp = callee.fp};
}
#else
enum { DWARF_FP = 29, DWARF_SP = 31 };

Registers registers_at_signal(const ucontext_t *context) {
    const mcontext_t *saved = &context->uc_mcontext;
    return (Registers){.pc = saved->pc, .sp = saved->sp, .fp = saved->regs[29], .link = saved->regs[30]};
}

Registers registers_before_call(Registers callee) {
    return (Registers){.pc = callee.link - 1, .sp = callee.sp, .fp = callee.fp};
}
#endif

// Drops the signature that AArch64 may keep in a return address.
static const uintptr_t ADDRESS_MASK = ((uintptr_t)1 << 48) - 1;

enum { FIRST_TABLE_SIZE = 1 << 13, MOST_STEPS = 256, MOST_TOP_FRAMES = 3 };

// How to reach the caller's frame. Its stack pointer is at a distance from one of our registers, and the return
// address and its frame pointer are saved relative to that; an offset of 0 says that one is still in its register.
typedef struct {
    int32_t distance;
    int16_t return_offset, fp_offset; // in words
} Rule;

typedef struct {
    _Atomic uintptr_t key; // the address, below the flags
    Rule rule;
} Entry;

enum { FLAGS_SHIFT = 56, ORIGIN_MASK = 3, FROM_SP = 4, FROM_FP = 8, HAS_LINE = 16 };

// Open addressing, kept small for the sake of the CPU's caches. Entries are written under the lock, the key last, and
// are read without it. A table that is replaced is left to the threads that may be reading it.
typedef struct {
    size_t mask, count;
    Entry entries[];
} Table;

static Table *_Atomic rules;

// False if the register is neither at an offset that a rule can hold, nor unchanged.
static bool find_saved(Dwarf_Frame *frame, int number, int16_t *words) {
    Dwarf_Op storage[3], *operations;
    size_t count;
    if (dwarf_frame_register(frame, number, storage, &operations, &count) != 0) return false;
    if (count == 0) return true;
    if (count != 2 || operations[0].atom != DW_OP_call_frame_cfa || operations[1].atom != DW_OP_plus_uconst)
        return false;
    *words = (int16_t)((int64_t)operations[1].number / (int)sizeof(void *));
    return *words * (int64_t)sizeof(void *) == (int64_t)operations[1].number;
}

// Returns FROM_SP or FROM_FP, or 0 if the walk ends here.
static unsigned read_rule(uintptr_t address, Rule *rule) {
    const Image *image = image_at(address);
    Dwarf_Addr bias, start, end;
    Dwarf_CFI *table = image && image->module ? dwfl_module_eh_cfi(image->module, &bias) : NULL;
    Dwarf_Frame *frame;
    if (!table || dwarf_cfi_addrframe(table, address - bias, &frame) != 0) return 0;
    Dwarf_Op *base;
    size_t count;
    unsigned from = 0;
    if (dwarf_frame_cfa(frame, &base, &count) == 0 && count == 1 && base->atom == DW_OP_bregx &&
        find_saved(frame, dwarf_frame_info(frame, &start, &end, NULL), &rule->return_offset) &&
        find_saved(frame, DWARF_FP, &rule->fp_offset)) {
        from = base->number == DWARF_SP ? FROM_SP : base->number == DWARF_FP ? FROM_FP : 0;
        rule->distance = (int32_t)base->number2;
    }
    free(frame);
    return from;
}

// On entry, the key is the bare address.
static void fill_entry(void *context) {
    enum { START_SIZE = 64 };
    Entry *entry = context;
    uintptr_t address = entry->key, flags = read_rule(address, &entry->rule);
    // _start is in the executable, but is none of the program's code.
    bool is_start = !entry->rule.return_offset && address - getauxval(AT_ENTRY) < START_SIZE;
    Origin origin = is_start ? ORIGIN_RUNTIME : code_origin(address);
    if (origin == ORIGIN_PROGRAM && has_line(address)) flags |= HAS_LINE;
    entry->key = address | (flags | origin) << FLAGS_SHIFT;
}

// The address's entry, or the empty one where it belongs.
HF_INLINE Entry *probe(Table *table, uintptr_t address, uintptr_t *key) {
    for (size_t index = address;; index++) {
        Entry *entry = &table->entries[index & table->mask];
        *key = hf_load_acquire(&entry->key);
        if (hf_likely((*key & ADDRESS_MASK) == address) || !*key) return entry;
    }
}

static HF_COLD const Entry *learn(uintptr_t address) {
    exclusive_enter();
    if (!rules || rules->count > rules->mask / 4) {
        size_t size = rules ? 4 * (rules->mask + 1) : FIRST_TABLE_SIZE;
        Table *larger = reserve(sizeof(Table) + size * sizeof(Entry));
        larger->mask = size - 1;
        rules = larger;
    }
    uintptr_t key;
    Entry *entry = probe(rules, address, &key);
    if (!key) {
        Entry learned = {.key = address};
        on_large_stack(fill_entry, &learned);
        entry->rule = learned.rule;
        hf_store_release(&entry->key, learned.key);
        rules->count++;
    }
    exclusive_leave();
    return entry;
}

HF_INLINE bool step_out(Registers *registers, Rule rule, uintptr_t flags) {
    if (hf_unlikely(!(flags & (FROM_SP | FROM_FP)))) return false;
    uintptr_t *sp = (uintptr_t *)((flags & FROM_SP ? registers->sp : registers->fp) + (uintptr_t)rule.distance);
    uintptr_t returns_to = (hf_likely(rule.return_offset) ? sp[rule.return_offset] : registers->link) & ADDRESS_MASK;
    uintptr_t fp = rule.fp_offset ? sp[rule.fp_offset] : registers->fp;
    *registers = (Registers){.pc = returns_to - 1, .sp = (uintptr_t)sp, .fp = fp};
    return returns_to > 1;
}

size_t unwind(const Registers *start, uintptr_t addresses[MOST_FRAMES], Depth depth) {
    Registers registers = *start;
    size_t count = 0;
    uintptr_t called = 0;     // the last frame of a library
    size_t library_count = 0; // until a frame of the program replaces them, `addresses` has the libraries' frames
    size_t limit = depth == WHOLE_STACK ? MOST_FRAMES : MOST_TOP_FRAMES;
    size_t library_limit = depth == WHOLE_STACK ? MOST_FRAMES : 1;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        Table *table = hf_load_acquire(&rules);
        uintptr_t key = 0;
        const Entry *entry = hf_likely(table) ? probe(table, registers.pc, &key) : NULL;
        if (hf_unlikely(!key)) key = (entry = learn(registers.pc))->key;
        uintptr_t flags = key >> FLAGS_SHIFT;
        if ((flags & ORIGIN_MASK) == ORIGIN_LIBRARY) {
            called = registers.pc;
            if (!count && library_count < library_limit) addresses[library_count++] = called;
        } else if ((flags & ORIGIN_MASK) == ORIGIN_PROGRAM) {
            if (called && count + 1 < limit) addresses[count++] = called;
            addresses[count++] = registers.pc;
            called = 0;
            if (count == limit || (depth == TOP_OF_STACK && (flags & HAS_LINE))) break;
        }
        if (!step_out(&registers, entry->rule, flags)) break;
    }
    return count ? count : library_count;
}

static int read_unloads(struct dl_phdr_info *info, size_t size, void *unloads) {
    (void)size;
    *(unsigned long long *)unloads = info->dlpi_subs;
    return 1;
}

// Other code may be loaded at the same addresses later, and following the old rules through it could crash.
HF_EXPORT int dlclose(void *handle) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    static unsigned long long known_unloads;
    int result = ((int (*)(void *))dlsym(RTLD_NEXT, "dlclose"))(handle);
    unsigned long long unloads;
    dl_iterate_phdr(read_unloads, &unloads);
    exclusive_enter();
    if (unloads != known_unloads) {
        images_forget();
        rules = NULL;
    }
    known_unloads = unloads;
    exclusive_leave();
    return result;
}
