// Copying a table of trampolines, in a process that may forbid new executable memory.
#include "blocks/trampolines.h"
#include "base/error.h"
#include "base/memory.h"
#include <errno.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef MREMAP_DONTUNMAP
#define MREMAP_DONTUNMAP 4
#endif

enum { SIZE = HF_TRAMPOLINE_TABLE_SIZE };

typedef struct {
    const char *code;
    bool has_moved;
} Table;

static int code_protection(void) {
#if defined(PROT_BTI) && defined(HWCAP2_BTI)
    if (getauxval(AT_HWCAP2) & HWCAP2_BTI) return PROT_READ | PROT_EXEC | PROT_BTI;
#endif
    return PROT_READ | PROT_EXEC;
}

// Maps the same pages of the runtime's file again. That asks for no permission, and opens no file that could have been
// replaced or be out of reach. It needs Linux 5.13. musl's mremap passes no address on with this flag.
static bool map_again(char *copy, Table *table) {
    const long flags = MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP;
    if (table->has_moved) return false;
    if (syscall(SYS_mremap, table->code, (size_t)SIZE, (size_t)SIZE, flags, copy) == -1) return false;
    // Text that no file backs, as after unpacking or a move to huge pages, is moved instead and leaves zeros behind.
    if (memcmp(copy, table->code, HF_TRAMPOLINE_SIZE) != 0) *table = (Table){.code = copy, .has_moved = true};
    return true;
}

static bool write_and_protect(char *copy, const char *table) {
    // A refused mremap may have unmapped its destination.
    if (mmap(copy, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
        return false;
    memcpy(copy, table, SIZE);
    __builtin___clear_cache(copy, copy + SIZE);
    return mprotect(copy, SIZE, code_protection()) == 0;
}

// For an older kernel under systemd's MemoryDenyWriteExecute, which lets files be mapped as code.
static bool map_from_memory_file(char *copy, const char *table) {
    int file = memfd_create("holdfast-trampolines", MFD_CLOEXEC);
    if (file < 0) return false;
    bool mapped = write(file, table, SIZE) == SIZE &&
                  mmap(copy, SIZE, code_protection(), MAP_PRIVATE | MAP_FIXED, file, 0) != MAP_FAILED;
    close(file);
    return mapped;
}

// A seccomp filter may kill the process for what other policies only refuse, so under one the gentlest way goes first.
// Elsewhere the plainest does, because qemu-user accepts that mremap and then takes the original for unmapped.
static bool fill(char *copy, Table *table) {
    bool is_filtered = prctl(PR_GET_SECCOMP) > 0;
    if (is_filtered && map_again(copy, table)) return true;
    if (write_and_protect(copy, table->code)) return true;
    if (!is_filtered && map_again(copy, table)) return true;
    return map_from_memory_file(copy, table->code);
}

char *hf_trampolines_map(bool stret) {
    static Table tables[2] = {{.code = hf_trampoline_table}, {.code = hf_trampoline_table_stret}};
    char *copy = hf_try_map(2 * (size_t)SIZE);
    if (!copy) hf_out_of_memory(2 * (size_t)SIZE);
    if (!fill(copy, &tables[stret]))
        hf_fatal(
            "imp_implementationWithBlock cannot map its code (%s); the process's security policy must allow one of "
            "mremap on Linux 5.13 or later, mprotect with PROT_EXEC, or memfd_create",
            strerror(errno));
    return copy;
}
