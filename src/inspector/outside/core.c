// Reads a core file, as the kernel or gcore writes it.
#include "common/support.h"
#include "inspector/outside/target.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/procfs.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __x86_64__
enum { OWN_MACHINE = EM_X86_64 };
#else
enum { OWN_MACHINE = EM_AARCH64 };
#endif

// No system's pages are smaller, and no program's addresses are higher.
enum { SMALLEST_PAGE = 4096, ADDRESS_BITS = 57 };

typedef struct {
    Target target;
    Elf *file;
    const char *bytes;
    size_t size;
    uintptr_t entry;
} Core;

_Noreturn static void fail_truncated(const char *path) {
    fail("%s is truncated; the disk may have been full, or `ulimit -c` too low", path);
}

static Elf *open_core(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) fail("%s: %s", path, strerror(errno));
    Elf64_Ehdr header = {0};
    ssize_t size = S_ISREG(status.st_mode) ? read(descriptor, &header, sizeof header) : 0;
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        fail("%s is not a core file; a compressed one must be unpacked first, as by `coredumpctl dump`", path);
    if (size < (ssize_t)sizeof header) fail_truncated(path);
    if (header.e_type != ET_CORE)
        fail("%s is not a core file; for a program that is running, give its process ID", path);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != OWN_MACHINE)
        fail("%s is the core of a program for another CPU", path);
    size_t file_size = (size_t)status.st_size;
    if (header.e_phoff > file_size || header.e_phnum * sizeof(Elf64_Phdr) > file_size - header.e_phoff)
        fail_truncated(path);

    elf_version(EV_CURRENT);
    Elf *file = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    if (!file) fail("%s is damaged: %s", path, elf_errmsg(-1));
    return file;
}

static void add_thread(Target *target, const char *note) {
    struct elf_prstatus status;
    memcpy(&status, note, sizeof status);
    TargetThread thread = {.id = status.pr_pid};
    memcpy(&thread.registers, status.pr_reg, sizeof thread.registers);
#ifdef __x86_64__
    thread.thread_pointer = thread.registers.fs_base;
#endif
    target->threads = grow(target->threads, target->thread_count, sizeof thread);
    target->threads[target->thread_count++] = thread;
}

static void read_note(Core *core, unsigned type, const char *note, size_t size) {
    Target *target = &core->target;
    if (type == NT_PRSTATUS && size >= sizeof(struct elf_prstatus)) add_thread(target, note);
    if (type == NT_AUXV) core->entry = entry_point(note, size);
    // A thread's other notes follow its status.
    if (type == NT_ARM_TLS && size >= sizeof(uintptr_t) && target->thread_count)
        memcpy(&target->threads[target->thread_count - 1].thread_pointer, note, sizeof(uintptr_t));
    if (type == NT_PRPSINFO && size >= sizeof(struct elf_prpsinfo)) {
        struct elf_prpsinfo process;
        memcpy(&process, note, sizeof process);
        target->id = process.pr_pid;
        target->program = format("%.*s", (int)sizeof process.pr_fname, process.pr_fname);
    }
}

static void read_notes(Core *core, const GElf_Phdr *segment) {
    Elf_Data *notes = elf_getdata_rawchunk(core->file, (int64_t)segment->p_offset, segment->p_filesz, ELF_T_NHDR);
    GElf_Nhdr header;
    size_t name, content;
    for (size_t offset = 0; notes && (offset = gelf_getnote(notes, offset, &header, &name, &content));)
        read_note(core, header.n_type, (const char *)notes->d_buf + content, header.n_descsz);
}

static void add_memory(Core *core, const GElf_Phdr *segment) {
    Memory *memory = &core->target.memory;
    Range range = {segment->p_vaddr, segment->p_vaddr + segment->p_filesz};
    // The kernel's page of system calls lies above every program's memory.
    if (range.start >> ADDRESS_BITS) return;
    const char *bytes = core->bytes + segment->p_offset;
    if (segment->p_offset % sizeof(uintptr_t))
        bytes = memcpy(allocated(malloc(segment->p_filesz)), bytes, segment->p_filesz);
    size_t regions_before = memory->data.count;
    bool is_in_pages = range.start && range.start % SMALLEST_PAGE == 0 && range.end % SMALLEST_PAGE == 0;
    if (!is_in_pages || !regions_add(&memory->data, range, bytes))
        fail("%s is damaged: its segments are out of place", core->target.label);
    if (!(segment->p_flags & PF_W)) return;
    Range *last = memory->writable.count ? &memory->writable.items[memory->writable.count - 1] : NULL;
    if (last && last->end == range.start && memory->data.count == regions_before)
        last->end = range.end;
    else
        ranges_add(&memory->writable, range.start, range.end);
}

static void read_segments(Core *core) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(core->file, i, &segment); i++) {
        if (!segment.p_filesz) continue;
        if (segment.p_offset > core->size || segment.p_filesz > core->size - segment.p_offset)
            fail_truncated(core->target.label);
        if (segment.p_type == PT_NOTE) read_notes(core, &segment);
        if (segment.p_type == PT_LOAD) add_memory(core, &segment);
    }
    core->target.memory.touched = core->target.memory.writable;
    if (!core->target.thread_count) fail("%s is damaged: it describes no thread", core->target.label);
}

Target target_of_core(const char *path) {
    Core core = {.target = {.label = path, .program = ""}, .file = open_core(path)};
    core.bytes = elf_rawfile(core.file, &core.size);
    read_segments(&core);

    // libdw takes a file only if its build ID is the one in the core.
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo};
    Dwfl *session = allocated(dwfl_begin(&callbacks));
    if (dwfl_core_file_report(session, core.file, NULL) < 0) fail("%s is damaged: %s", path, dwfl_errmsg(-1));
    dwfl_report_end(session, NULL, NULL);
    Target *target = &core.target;
    target->modules = modules_read(session, core.entry, &target->memory, path);
    target->facts = facts_read(&target->memory, target->modules.layout_table, path);
    return *target;
}
