#include "inspector/leaks/threads.h"

#include "inspector/base/memory.h"
#include "inspector/base/runtime.h"
#include "inspector/report/ending.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// The signal by which glibc tells threads of a new user ID. Unlike the others, a program cannot block it, as worker
// threads commonly do.
enum { STOP_SIGNAL = 33, KERNEL_MASK_SIZE = 8, POLL_MICROSECONDS = 200 };

static Thread *_Atomic stopped;

static void stop_here(int number, siginfo_t *information, void *context) {
    (void)number, (void)information;
    if (is_moving_a_block()) return; // it will be asked again
    const ucontext_t *state = context;
    Thread thread = {stopped,
                     gettid(),
                     pthread_self(),
                     &state->uc_mcontext,
                     sizeof state->uc_mcontext,
                     registers_at_signal(state).sp - RED_ZONE};
    while (!atomic_compare_exchange_weak(&stopped, &thread.next, &thread)) continue;
    uint64_t all = UINT64_MAX;
    for (;;) syscall(SYS_rt_sigsuspend, &all, KERNEL_MASK_SIZE);
}

// sigaction refuses the signal, so it prepares the kernel's structure for another, and that is copied over.
static void install_handler(void) {
    struct sigaction action = {.sa_sigaction = stop_here, .sa_flags = SA_SIGINFO | SA_RESTART}, previous, raw;
    sigfillset(&action.sa_mask);
    sigaction(SIGRTMAX, &action, &previous);
    syscall(SYS_rt_sigaction, SIGRTMAX, NULL, &raw, KERNEL_MASK_SIZE);
    syscall(SYS_rt_sigaction, STOP_SIGNAL, &raw, NULL, KERNEL_MASK_SIZE);
    sigaction(SIGRTMAX, &previous, NULL);
}

static bool has_stopped(pid_t task_id) {
    const Thread *thread = stopped;
    while (thread && thread->id != task_id) thread = thread->next;
    return thread;
}

// A main thread that has ended stays listed, but has no executable any more.
static bool has_ended(pid_t task_id) { return access(format("/proc/self/task/%d/exe", task_id), F_OK) != 0; }

static void signal_until_all_stop(void) {
    for (bool waiting = true; waiting;) {
        // A thread that stops during one listing may have started another that the listing missed.
        const Thread *stopped_before = stopped;
        waiting = false;
        DIR *tasks = opendir("/proc/self/task");
        if (!tasks) fail("cannot list the threads in /proc/self/task");
        for (const struct dirent *task; (task = readdir(tasks));) {
            pid_t task_id = (pid_t)strtol(task->d_name, NULL, 10);
            if (task_id == 0 || task_id == gettid() || has_stopped(task_id) ||
                (task_id == getpid() && has_ended(task_id)))
                continue;
            waiting |= tgkill(getpid(), task_id, STOP_SIGNAL) == 0;
        }
        closedir(tasks);
        if (waiting) usleep(POLL_MICROSECONDS);
        waiting |= stopped != stopped_before;
    }
}

Thread *stop_other_threads(void) {
    install_handler();
    runtime->with_all_locks(signal_until_all_stop);
    return stopped;
}
