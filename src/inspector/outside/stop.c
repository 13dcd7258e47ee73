#include "inspector/outside/stop.h"

#include "common/map.h"
#include "common/support.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STOP_SECONDS = 5 };

pid_t *list_threads(pid_t process) {
    pid_t *ids = NULL;
    size_t count = 0;
    DIR *tasks = opendir(format("/proc/%d/task", process));
    for (const struct dirent *task; tasks && (task = readdir(tasks));) {
        ids = grow(ids, count, sizeof *ids);
        ids[count] = (pid_t)strtol(task->d_name, NULL, 10);
        if (ids[count]) count++;
    }
    if (tasks) closedir(tasks);
    ids = grow(ids, count, sizeof *ids);
    ids[count] = 0;
    return ids;
}

// What follows a heading in the kernel's description of a thread, or "".
static const char *status_of(pid_t id, const char *heading) {
    size_t size;
    const char *status = read_file(format("/proc/%d/status", id), SIZE_MAX, &size);
    const char *line = status ? strstr(status, format("\n%s:\t", heading)) : NULL;
    return line ? strchr(line, '\t') + 1 : "";
}

bool thread_is_alive(pid_t id) {
    char state = *status_of(id, "State");
    return state && state != 'Z' && state != 'X';
}

void fail_to_trace(pid_t process, int error) {
    long tracer = strtol(status_of(process, "TracerPid"), NULL, 10);
    if (tracer && tracer != getpid())
        fail("process %d is already traced by process %ld, such as a debugger; detach that first", process, tracer);
    if (error != EPERM && error != EACCES) fail("cannot read process %d: %s", process, strerror(error));
    fail("no permission to trace process %d: that takes root or CAP_SYS_PTRACE, or its own user where "
         "kernel.yama.ptrace_scope is 0",
         process);
}

#ifdef __x86_64__
// The kernel restarts most system calls after a stop, but makes these fail with EINTR, as signal(7) lists them. Each
// has then done nothing, so it is given the result by which the kernel restarts a call unless a handler has to run.
static void restart_interrupted_call(const TargetThread *thread) {
    enum { ERESTARTNOHAND = 514 };
    static const long calls[] = {SYS_epoll_wait, SYS_epoll_pwait,  SYS_epoll_pwait2, SYS_rt_sigtimedwait, SYS_semop,
                                 SYS_semtimedop, SYS_io_getevents, SYS_accept,       SYS_accept4,         SYS_read,
                                 SYS_readv,      SYS_recvfrom,     SYS_recvmsg,      SYS_recvmmsg,        SYS_write,
                                 SYS_writev,     SYS_sendto,       SYS_sendmsg,      SYS_sendmmsg};
    if ((long)thread->registers.rax != -EINTR) return;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if ((long)thread->registers.orig_rax == calls[i])
            ptrace(PTRACE_POKEUSER, thread->id, offsetof(struct user, regs.rax), (long)-ERESTARTNOHAND);
}
#endif

static bool read_register_set(pid_t id, uintptr_t set, void *registers, size_t size) {
    return ptrace(PTRACE_GETREGSET, id, set, &(struct iovec){registers, size}) == 0;
}

static bool read_registers(TargetThread *thread) {
    if (!read_register_set(thread->id, NT_PRSTATUS, &thread->registers, sizeof thread->registers)) return false;
#ifdef __x86_64__
    thread->thread_pointer = thread->registers.fs_base;
    restart_interrupted_call(thread);
    return true;
#else
    return read_register_set(thread->id, NT_ARM_TLS, &thread->thread_pointer, sizeof thread->thread_pointer);
#endif
}

// Returns false if the thread has ended.
static bool interrupt(pid_t process, pid_t id) {
    if (ptrace(PTRACE_SEIZE, id, NULL, NULL) == 0) return ptrace(PTRACE_INTERRUPT, id, NULL, NULL) == 0;
    int error = errno;
    if (thread_is_alive(id)) fail_to_trace(process, error);
    return false;
}

// The stop is not collected, because the kernel would then drop its signal if this process were killed.
static void await_stop(pid_t process, pid_t id, StoppedThreads *stopped) {
    siginfo_t stop = {0};
    if (waitid(P_PID, (id_t)id, &stop, WSTOPPED | WEXITED | WNOWAIT | __WALL) != 0 && errno == EINTR)
        fail("thread %d of process %d did not stop in %d seconds; it may be waiting for a disk", id, process,
             STOP_SECONDS);
    TargetThread thread = {.id = id};
    if (stop.si_code != CLD_TRAPPED || !read_registers(&thread)) return;
    bool is_for_signal = stop.si_status >> 8 != PTRACE_EVENT_STOP;
    stopped->threads = grow(stopped->threads, stopped->count, sizeof thread);
    stopped->signals = grow(stopped->signals, stopped->count, sizeof(int));
    stopped->threads[stopped->count] = thread;
    stopped->signals[stopped->count++] = is_for_signal ? stop.si_status : 0;
}

// Returns whether there were any that had not been seen.
static bool stop_new_threads(pid_t process, Map *seen, StoppedThreads *stopped) {
    pid_t *ids = list_threads(process);
    size_t count = 0;
    bool found = false;
    for (const pid_t *id = ids; *id; id++) {
        void **slot = map_slot(seen, (uint64_t)*id);
        if (*slot) continue;
        *slot = seen;
        found = true;
        if (interrupt(process, *id)) ids[count++] = *id;
    }
    for (size_t i = 0; i < count; i++) await_stop(process, ids[i], stopped);
    free(ids);
    return found;
}

// If the terminal suspended this process meanwhile, the other would stay stopped.
static void mask_suspension(int how) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTSTP);
    sigprocmask(how, &signals, NULL);
}

static void end_wait(int number) { (void)number; }

StoppedThreads stop_threads(pid_t process) {
    mask_suspension(SIG_BLOCK);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_wait}, NULL);
    alarm(STOP_SECONDS);
    StoppedThreads stopped = {0};
    Map seen = {0};
    // A thread may start another before it stops.
    while (stop_new_threads(process, &seen, &stopped)) continue;
    alarm(0);
    if (!stopped.count) fail("process %d has ended", process);
    return stopped;
}

void resume_threads(const StoppedThreads *stopped) {
    for (size_t i = 0; i < stopped->count; i++)
        ptrace(PTRACE_DETACH, stopped->threads[i].id, NULL, (long)stopped->signals[i]);
    mask_suspension(SIG_UNBLOCK);
}
