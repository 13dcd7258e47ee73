#include "paths.h"

#include "common/support.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char *absolute(const char *path, const char *purpose) {
    char *resolved = realpath(path, NULL);
    if (!resolved) fail("cannot use %s as %s: %s", path, purpose, strerror(errno));
    return resolved;
}

const char *prefix_path(void) {
    static const char *found;
    if (found) return found;
    const char *chosen = getenv("HOLDFAST_PREFIX");
    if (chosen && *chosen)
        found = absolute(chosen, "$HOLDFAST_PREFIX");
    else
        found = dirname(dirname(absolute("/proc/self/exe", "the command's own path")));
    if (access(format("%s/" HOLDFAST_LIBDIR, found), F_OK) != 0)
        fail("%s is not a Holdfast installation: it has no " HOLDFAST_LIBDIR, found);
    return found;
}

const char *library_path(const char *name) {
    return format("%s/" HOLDFAST_LIBDIR "%s%s", prefix_path(), *name ? "/" : "", name);
}

const char *include_path(void) { return format("%s/" HOLDFAST_INCLUDEDIR, prefix_path()); }

const char *user_folder(const char *variable, const char *fallback, const char *name) {
    const char *parent = getenv(variable);
    if (!parent || parent[0] != '/') {
        const char *home = getenv("HOME");
        if (!home || home[0] != '/') return NULL;
        parent = format("%s/%s", home, fallback);
    }
    char *folder = format("%s/holdfast/%s", parent, name);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));)
        mkdir(format("%.*s", (int)(slash - folder), folder), S_IRWXU);
    mkdir(folder, S_IRWXU);
    return access(folder, W_OK) == 0 ? folder : NULL;
}

// A second process removes the temporary folder once the command's end of a pipe closes. Unlike a signal handler, that
// also covers SIGKILL.
static struct {
    const char *folder;
    pid_t process;
    int pipe;
} cleaner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    remove(path);
    return 0;
}

_Noreturn static void clean_when_closed(int pipe_end) {
    enum { OPEN_FOLDERS = 16 };
    setsid();
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (stream != pipe_end) close(stream);
    char byte;
    while (read(pipe_end, &byte, 1) > 0) continue;
    _exit(nftw(cleaner.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0);
}

static void make_temporary_folder(void) {
    const char *parent = getenv("TMPDIR");
    char *folder = format("%s/holdfast-XXXXXX", absolute(parent && *parent ? parent : "/tmp", "the temporary folder"));

    // No signal may end the command before the cleaner exists, and the cleaner keeps them all blocked.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || !mkdtemp(folder)) fail("cannot create %s: %s", folder, strerror(errno));
    cleaner.folder = folder;
    cleaner.process = fork();
    if (cleaner.process < 0) {
        int error = errno;
        rmdir(folder);
        fail("cannot start a process: %s", strerror(error));
    }
    if (cleaner.process == 0) {
        close(ends[1]);
        clean_when_closed(ends[0]);
    }
    close(ends[0]);
    cleaner.pipe = ends[1];
    atexit(remove_temporaries);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

const char *temporary_path(const char *name) {
    if (!cleaner.folder) make_temporary_folder();
    return format("%s/%s", cleaner.folder, name);
}

void remove_temporaries(void) {
    if (!cleaner.folder) return;
    cleaner.folder = NULL;
    close(cleaner.pipe);
    waitpid(cleaner.process, NULL, 0);
}
