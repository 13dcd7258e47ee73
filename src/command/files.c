#include "files.h"

#include "common/support.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

bool try_write_file(const char *path, const void *bytes, size_t size) {
    const char *draft = format("%s.%d", path, (int)getpid());
    FILE *file = fopen(draft, "wbe");
    if (!file) return false;
    bool is_written = fwrite(bytes, 1, size, file) == size;
    is_written &= fclose(file) == 0;
    if (is_written && rename(draft, path) == 0) return true;
    int error = errno;
    unlink(draft);
    errno = error;
    return false;
}

void write_file(const char *path, const void *bytes, size_t size) {
    if (!try_write_file(path, bytes, size)) fail("cannot write %s: %s", path, strerror(errno));
}

// This is 64-bit FNV-1a.
const char *digest(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++) {
        hash ^= (unsigned char)*text;
        hash *= 0x100000001b3;
    }
    return format("%016" PRIx64, hash);
}
