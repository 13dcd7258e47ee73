// Darwin's list of loaded images, on the dynamic linker's.
#include <limits.h>
#include <link.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

static char executable[PATH_MAX];

static void find_executable(void) {
    if (readlink("/proc/self/exe", executable, sizeof executable - 1) < 0) executable[0] = '\0';
}

static const char *executable_path(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_executable);
    return executable;
}

typedef struct {
    uint32_t wanted, passed;
    const char *name;
    intptr_t slide;
} Search;

static int visit_image(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    Search *search = context;
    if (search->passed++ != search->wanted) return 0;
    search->name = image->dlpi_name;
    search->slide = (intptr_t)image->dlpi_addr;
    return 1;
}

static Search find_image(uint32_t index) {
    Search search = {.wanted = index};
    dl_iterate_phdr(visit_image, &search);
    return search;
}

uint32_t _dyld_image_count(void) { return find_image(UINT32_MAX).passed; }

// The dynamic linker has no name for the executable.
const char *_dyld_get_image_name(uint32_t index) { return index == 0 ? executable_path() : find_image(index).name; }

intptr_t _dyld_get_image_vmaddr_slide(uint32_t index) { return find_image(index).slide; }

int _NSGetExecutablePath(char *buffer, uint32_t *size) {
    const char *path = executable_path();
    size_t needed = strlen(path) + 1;
    if (needed > *size) {
        *size = (uint32_t)needed;
        return -1;
    }
    memcpy(buffer, path, needed);
    return 0;
}
