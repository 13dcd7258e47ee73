#include "process.h"

#include "common/support.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHELL_SIGNAL_BASE = 128 };

static const int forwarded[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2};
static volatile sig_atomic_t child;

static void forward(int number, siginfo_t *origin, void *context) {
    (void)context;
    int error = errno;
    // The terminal sends its keys to the whole process group, so the child has them already.
    bool from_keyboard = origin->si_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT);
    if (!from_keyboard && origin->si_pid != child) kill(child, number);
    errno = error;
}

// Returns a file in memory to collect a stream in, or -1 if nobody wants its text.
static int open_capture(char *const *text) {
    if (!text) return -1;
    int file = memfd_create("holdfast", MFD_CLOEXEC);
    // Programs that write at the same time must not overwrite each other.
    if (file < 0 || fcntl(file, F_SETFL, O_APPEND) != 0) fail("cannot create a file in memory: %s", strerror(errno));
    return file;
}

static void read_capture(int file, char **text) {
    if (!text) return;
    size_t size = (size_t)lseek(file, 0, SEEK_END);
    *text = allocated(calloc(size + 1, 1));
    if (pread(file, *text, size, 0) < 0) fail("cannot read a program's messages: %s", strerror(errno));
    close(file);
}

// Runs in the child. A successful exec closes `failure`; otherwise errno is written to it.
_Noreturn static void become(const Process *process, int output, int errors, int failure) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (process->output) dup2(output, STDOUT_FILENO);
    if (process->errors) dup2(errors, STDERR_FILENO);
    for (const char *const *setting = process->environment; setting && *setting; setting++) putenv((char *)*setting);
    execvp(process->arguments[0], (char *const *)process->arguments);
    int error = errno;
    _exit(write(failure, &error, sizeof error) < 0 ? EXIT_FAILURE : EXIT_TROUBLE);
}

int process_run(const Process *process) {
    int failure[2];
    if (pipe2(failure, O_CLOEXEC) != 0) fail("cannot create a pipe: %s", strerror(errno));
    int output = open_capture(process->output);
    int errors = open_capture(process->errors);
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); // If it were ignored, there would be no status to wait for.

    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask);
    child = fork();
    if (child < 0) fail("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &mask, NULL);
        become(process, output, errors, failure[1]);
    }
    struct sigaction action = {.sa_sigaction = forward, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction previous[COUNT_OF(forwarded)];
    for (size_t i = 0; i < COUNT_OF(forwarded); i++) sigaction(forwarded[i], &action, &previous[i]);
    sigprocmask(SIG_SETMASK, &mask, NULL);

    close(failure[1]);
    int error = 0;
    bool started = read(failure[0], &error, sizeof error) <= 0;
    close(failure[0]);
    int status = 0;
    waitpid(child, &status, 0);
    for (size_t i = 0; i < COUNT_OF(forwarded); i++) sigaction(forwarded[i], &previous[i], NULL);
    read_capture(output, process->output);
    read_capture(errors, process->errors);
    errno = error;
    return started ? status : -1;
}

void exit_like(int wait_status) {
    if (WIFEXITED(wait_status)) exit(WEXITSTATUS(wait_status));
    int number = WTERMSIG(wait_status);
    fflush(NULL);
    remove_temporaries();
    prctl(PR_SET_DUMPABLE, 0); // The command's core dump would replace the program's.
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(SHELL_SIGNAL_BASE + number);
}
