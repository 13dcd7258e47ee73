#include "process.h"

#include "common/support.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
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

static void open_pipe(int ends[2]) {
    if (pipe2(ends, O_CLOEXEC) != 0) fail("cannot create a pipe: %s", strerror(errno));
}

// Runs in the child. A successful exec closes `failure`; otherwise errno is written to it.
_Noreturn static void become(const Process *process, int errors, int failure) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (process->watch_errors) dup2(errors, STDERR_FILENO);
    for (const char *const *setting = process->environment; setting && *setting; setting++) putenv((char *)*setting);
    execvp(process->arguments[0], (char *const *)process->arguments);
    int error = errno;
    _exit(write(failure, &error, sizeof error) < 0 ? EXIT_FAILURE : EXIT_TROUBLE);
}

static void relay_errors(const Process *process, int errors) {
    FILE *stream = allocated(fdopen(errors, "r"));
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, stream)) > 0;) {
        fwrite(line, 1, (size_t)length, stderr);
        process->watch_errors(line, process->context);
    }
    free(line);
    fclose(stream);
}

int process_run(const Process *process) {
    int failure[2], errors[2] = {-1, -1};
    open_pipe(failure);
    if (process->watch_errors) open_pipe(errors);
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); // If it were ignored, there would be no status to wait for.

    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask);
    child = fork();
    if (child < 0) fail("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &mask, NULL);
        become(process, errors[1], failure[1]);
    }
    struct sigaction action = {.sa_sigaction = forward, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction previous[COUNT_OF(forwarded)];
    for (size_t i = 0; i < COUNT_OF(forwarded); i++) sigaction(forwarded[i], &action, &previous[i]);
    sigprocmask(SIG_SETMASK, &mask, NULL);

    close(failure[1]);
    int error = 0;
    bool started = read(failure[0], &error, sizeof error) <= 0;
    close(failure[0]);
    if (process->watch_errors) {
        close(errors[1]);
        relay_errors(process, errors[0]);
    }
    int status = 0;
    waitpid(child, &status, 0);
    for (size_t i = 0; i < COUNT_OF(forwarded); i++) sigaction(forwarded[i], &previous[i], NULL);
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
