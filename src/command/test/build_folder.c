#include "build_folder.h"

#include "common/support.h"
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_has_text(const char *path, const char *text) {
    size_t size;
    char *present = read_file(path, strlen(text), &size);
    bool is_same = present && strcmp(present, text) == 0;
    free(present);
    return is_same;
}

void write_if_changed(const char *path, const char *text) {
    if (!file_has_text(path, text)) write_file(path, text, strlen(text));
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

const char *absolute_path(const char *path) {
    const char *resolved = realpath(path, NULL);
    if (!resolved) fail("%s: %s", path, strerror(errno));
    return resolved;
}

const char *build_folder_take(const char *path) {
    bool is_new = access(path, F_OK) != 0;
    make_folder(format("%s/objects", path));
    if (is_new) write_if_changed(format("%s/.gitignore", path), "*\n");
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) fail("%s: %s", path, strerror(errno));
    if (flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        fprintf(stderr, "holdfast: waiting for another holdfast test that uses %s\n", path);
        flock(folder, LOCK_EX);
    }
    return absolute_path(path);
}
