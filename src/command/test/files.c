#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// FNV-1a.
Fingerprint fingerprint_bytes(Fingerprint before, const void *bytes, size_t size) {
    const Fingerprint prime = 0x100000001B3U;
    for (size_t i = 0; i < size; i++) before = (before ^ ((const unsigned char *)bytes)[i]) * prime;
    return before;
}

Fingerprint fingerprint_text(Fingerprint before, const char *text) {
    return fingerprint_bytes(before, text, strlen(text) + 1);
}

bool stamp_matches(const char *stamp, Fingerprint fingerprint) {
    size_t size;
    char *bytes = read_file(stamp, sizeof fingerprint, &size);
    bool matches = bytes && size == sizeof fingerprint && memcmp(bytes, &fingerprint, size) == 0;
    free(bytes);
    return matches;
}

void stamp_write(const char *stamp, Fingerprint fingerprint) {
    write_whole_file(stamp, &fingerprint, sizeof fingerprint);
}

void write_whole_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wbe");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) fail("%s: %s", path, strerror(errno));
}

void write_if_changed(const char *path, const char *text) {
    size_t size;
    char *present = read_file(path, strlen(text), &size);
    if (!present || strcmp(present, text) != 0) write_whole_file(path, text, strlen(text));
    free(present);
}

void make_folder(const char *path) {
    for (size_t length = 1; length <= strlen(path); length++) {
        if (path[length] != '/' && path[length] != '\0') continue;
        char *part = allocated(strndup(path, length));
        if (mkdir(part, 0777) != 0 && errno != EEXIST)
            fail("cannot create %s: %s; --build-dir names another place to build in", part, strerror(errno));
        free(part);
    }
}
