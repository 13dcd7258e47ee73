// Copies a running process. It is stopped only while its private, writable pages are copied.
#include "common/support.h"
#include "inspector/outside/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

// A larger mapping is a reservation, such as a sanitizer's shadow. Even asking which pages it uses would take seconds.
#define LARGEST_MAPPING ((size_t)1 << 38)

typedef struct {
    pid_t reader;    // a live thread, since the main one may have ended
    int page_map;    // its /proc/ID/pagemap
    Ranges images;   // their writable segments, some of which the loader has since made read-only
    Ranges writable; // the private mappings
    Ranges touched;  // the pages of those that are in memory or in swap
    Regions mirrors; // memory of our own for each of the images' segments and mappings
} Copy;

static void find_writable(Copy *copy) {
    size_t size;
    char *text = read_file(format("/proc/%d/maps", copy->reader), SIZE_MAX, &size);
    copy->writable.count = 0;
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
        uintptr_t start = strtoul(line, &line, 16);
        uintptr_t end = strtoul(line + 1, &line, 16);
        bool is_wanted = starts_with(line, " rw-p") || starts_with(line, " rwxp");
        if (is_wanted && end - start <= LARGEST_MAPPING) ranges_add(&copy->writable, start, end);
    }
    ranges_join(&copy->writable);
    free(text);
}

// Reading the other pages would take time, and make the kernel map them.
static void find_touched(Copy *copy, Range range) {
    enum { BATCH = 4096, PRESENT_OR_SWAPPED_SHIFT = 62 };
    size_t page = (size_t)getpagesize();
    uintptr_t run = range.start;
    for (uintptr_t address = range.start; address < range.end;) {
        uint64_t entries[BATCH];
        size_t count = (range.end - address) / page;
        if (count > BATCH) count = BATCH;
        ssize_t size =
            pread(copy->page_map, entries, count * sizeof *entries, (off_t)(address / page * sizeof *entries));
        if (size < (ssize_t)sizeof *entries) break;
        for (size_t i = 0; i < (size_t)size / sizeof *entries; i++, address += page) {
            if (entries[i] >> PRESENT_OR_SWAPPED_SHIFT) continue;
            ranges_add(&copy->touched, run, address);
            run = address + page;
        }
    }
    ranges_add(&copy->touched, run, range.end);
}

// Zeroed memory. It keeps the pages of an earlier mirror, if there is one.
static char *make_mirror(size_t size, const Region *earlier) {
    void *mirror;
    if (earlier)
        mirror = mremap((void *)earlier->bytes, earlier->range.end - earlier->range.start, size, MREMAP_MAYMOVE);
    else
        mirror = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return allocated(mirror == MAP_FAILED ? NULL : mirror);
}

static void make_mirrors(Copy *copy) {
    Ranges wanted = {0};
    ranges_add_all(&wanted, &copy->images);
    ranges_add_all(&wanted, &copy->writable);
    ranges_join(&wanted);

    Regions old = copy->mirrors;
    copy->mirrors = (Regions){0};
    size_t next_old = 0;
    for (size_t i = 0; i < wanted.count; i++) {
        Range range = wanted.items[i];
        while (next_old < old.count && old.items[next_old].range.end <= range.start) next_old++;
        bool overlaps = next_old < old.count && old.items[next_old].range.start < range.end;
        regions_add(&copy->mirrors, range,
                    make_mirror(range.end - range.start, overlaps ? &old.items[next_old++] : NULL));
    }
    free(old.items);
    free(wanted.items);
}

static void survey(Copy *copy) {
    find_writable(copy);
    copy->touched.count = 0;
    for (size_t i = 0; i < copy->writable.count; i++) find_touched(copy, copy->writable.items[i]);
    make_mirrors(copy);
}

static char *mirror_of(const Copy *copy, Range range) {
    return (char *)memory_bytes(&(Memory){.data = copy->mirrors}, range.start, range.end - range.start);
}

// Getting fresh pages from the kernel takes longer than copying into them, so it is done before the stop.
static void prepare(Copy *copy) {
    survey(copy);
    for (size_t i = 0; i < copy->touched.count; i++) {
        Range range = copy->touched.items[i];
        memset(mirror_of(copy, range), 0, range.end - range.start);
    }
}

// A page that cannot be read, such as a device's, stays zero.
static void copy_ranges(const Copy *copy, const Ranges *ranges, pid_t process) {
    for (size_t i = 0; i < ranges->count; i++) {
        for (Range rest = ranges->items[i]; rest.start < rest.end;) {
            struct iovec local = {mirror_of(copy, rest), rest.end - rest.start};
            struct iovec remote = {(void *)rest.start, local.iov_len};
            ssize_t size = process_vm_readv(copy->reader, &local, 1, &remote, 1, 0);
            if (size < 0 && errno != EFAULT) fail_to_trace(process, errno);
            rest.start += size > 0 ? (size_t)size : (size_t)getpagesize();
        }
    }
}

static Ranges image_segments(const Modules *modules) {
    size_t page = (size_t)getpagesize();
    Ranges segments = {0};
    for (size_t i = 0; i < modules->count; i++) {
        const Ranges *data = &modules->items[i].data;
        for (size_t j = 0; j < data->count; j++)
            ranges_add(&segments, data->items[j].start & -page, align_up(data->items[j].end, page));
    }
    ranges_join(&segments);
    return segments;
}

// The process may see other files than we do, as in a container, and its own may have been replaced since it began.
// libdw then reads an image from memory, which has only the exported symbols.
static int find_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base, char **path, Elf **elf) {
    pid_t reader = dwfl_pid((Dwfl *)*data);
    char *executable = format("/proc/%d/exe", reader);
    char link[PATH_MAX] = "";
    bool is_executable = readlink(executable, link, sizeof link - 1) > 0 && strcmp(link, name) == 0;
    if (is_executable) return dwfl_linux_proc_find_elf(module, data, executable, base, path, elf);
    char *inside = format("/proc/%d/root%s", reader, name);
    return dwfl_linux_proc_find_elf(module, data, access(inside, R_OK) == 0 ? inside : name, base, path, elf);
}

static int note_session(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr start, void *session) {
    (void)module, (void)name, (void)start;
    *data = session;
    return DWARF_CB_OK;
}

static void read_modules(Target *target, pid_t reader) {
    static const Dwfl_Callbacks callbacks = {.find_elf = find_file, .find_debuginfo = dwfl_standard_find_debuginfo};
    Dwfl *session = allocated(dwfl_begin(&callbacks));
    if (dwfl_linux_proc_report(session, reader) != 0) fail("cannot list the libraries of %s", target->label);
    dwfl_report_end(session, NULL, NULL);
    dwfl_getmodules(session, note_session, session, 0);
    // This only tells libdw which memory to read. It is to stop no thread itself.
    dwfl_linux_proc_attach(session, reader, true);
    size_t size = 0;
    const char *vector = read_file(format("/proc/%d/auxv", reader), SIZE_MAX, &size);
    target->modules = modules_read(session, vector ? entry_point(vector, size) : 0, &target->memory, target->label);
}

static pid_t live_thread(pid_t process) {
    const pid_t *ids = list_threads(process);
    if (!*ids) fail("there is no process %d", process);
    while (*ids && !thread_is_alive(*ids)) ids++;
    if (!*ids) fail("process %d has ended", process);
    return *ids;
}

static int open_for_tracing(pid_t process, pid_t reader, const char *name) {
    int file = open(format("/proc/%d/%s", reader, name), O_RDONLY | O_CLOEXEC);
    if (file < 0) fail_to_trace(process, errno);
    return file;
}

static const char *program_name(pid_t id) {
    size_t size;
    char *name = read_file(format("/proc/%d/comm", id), SIZE_MAX, &size);
    return name ? strsep(&name, "\n") : "";
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

Target target_of_process(pid_t id) {
    Target target = {.label = format("process %d", id), .program = program_name(id), .id = id};
    Copy copy = {.reader = live_thread(id)};
    // Opening this takes the same permission as tracing, so a refusal comes before any other work.
    close(open_for_tracing(id, copy.reader, "mem"));
    copy.page_map = open_for_tracing(id, copy.reader, "pagemap");
    read_modules(&target, copy.reader);
    copy.images = image_segments(&target.modules);
    prepare(&copy);

    double start = seconds_now();
    StoppedThreads stopped = stop_threads(id);
    copy.reader = stopped.threads[0].id;
    survey(&copy);
    copy_ranges(&copy, &copy.touched, id);
    // An image's data comes from its file until it is touched.
    Ranges from_files = ranges_subtract(&copy.images, &copy.touched);
    copy_ranges(&copy, &from_files, id);
    resume_threads(&stopped);
    target.stopped_seconds = seconds_now() - start;

    close(copy.page_map);
    free(from_files.items);
    target.threads = stopped.threads;
    target.thread_count = stopped.count;
    target.memory.data = copy.mirrors;
    target.memory.writable = copy.writable;
    target.memory.touched = copy.touched;
    target.facts = facts_read(&target.memory, target.modules.layout_table, target.label);
    return target;
}
