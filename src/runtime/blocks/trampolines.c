// Copying a table of trampolines, in a process that may forbid new executable memory.
#include "blocks/trampolines.h"
#include "base/error.h"
#include "base/memory.h"
#include <errno.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef MREMAP_DONTUNMAP
#define MREMAP_DONTUNMAP 4
#endif

enum { SIZE = HF_TRAMPOLINE_TABLE_SIZE };

static int code_protection(void) {
#if defined(PROT_BTI) && defined(HWCAP2_BTI)
    if (getauxval(AT_HWCAP2) & HWCAP2_BTI) return PROT_READ | PROT_EXEC | PROT_BTI;
#endif
    return PROT_READ | PROT_EXEC;
}

// Maps the same pages of the runtime's file again. That asks for no permission, and opens no file that could have been
// replaced or be out of reach. It needs Linux 5.13. musl's mremap passes no address on with this flag.
static bool map_again(char *copy, const char *table) {
    const long flags = MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP;
    return syscall(SYS_mremap, table, (size_t)SIZE, (size_t)SIZE, flags, copy) != -1;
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

char *hf_trampolines_map(bool stret) {
    static const char *rescued[2]; // [stret]
    const char *original = stret ? hf_trampoline_table_stret : hf_trampoline_table;
    char *copy = hf_try_map(2 * (size_t)SIZE);
    if (!copy) hf_out_of_memory(2 * (size_t)SIZE);
    if (!rescued[stret] && map_again(copy, original)) {
        // Text that no file backs, as after unpacking or a move to huge pages, has been moved and left zeros behind.
        if (memcmp(copy, original, HF_TRAMPOLINE_SIZE) != 0) rescued[stret] = copy;
        return copy;
    }
    const char *table = rescued[stret] ? rescued[stret] : original;
    if (!write_and_protect(copy, table) && !map_from_memory_file(copy, table))
        hf_fatal(
            "imp_implementationWithBlock cannot map its code (%s); the process's security policy must allow one of "
            "mremap on Linux 5.13 or later, mprotect with PROT_EXEC, or memfd_create",
            strerror(errno));
    return copy;
}
