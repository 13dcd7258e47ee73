#include "inspector/report/ending.h"

#include "inspector/base/exclusive.h"
#include "inspector/base/memory.h"
#include "inspector/base/settings.h"
#include "inspector/report/signal_stacks.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

#ifdef __x86_64__
static const int callee_saved[] = {3, 6, 12, 13, 14, 15};
#else
static const int callee_saved[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29};
#endif

static void (*finish_tool)(const Ending *ending);
static pthread_t concluding_thread;
static HF_THREAD_LOCAL bool is_concluding;
static sigjmp_buf *escape;

void conclude(void (*action)(void *context), void *context) {
    leave_the_heap();
    exclusive_enter();
    finish_tool = NULL;
    concluding_thread = pthread_self();
    is_concluding = true;
    on_large_stack(action, context);
}

static void give_up(int number) {
    if (is_concluding && escape) siglongjmp(*escape, 1);
    if (number == SIGALRM) {
        if (!is_concluding) pthread_kill(concluding_thread, number);
        return;
    }
    if (!is_concluding)
        for (;;) pause(); // another thread has crashed too
    signal(number, SIG_DFL);
}

bool attempt(void (*risky)(void *context), void *context) {
    static const int troubles[] = {SIGSEGV, SIGBUS, SIGALRM};
    sigjmp_buf here, *outer = escape;
    if (sigsetjmp(here, true)) {
        escape = outer;
        alarm(0);
        return false;
    }
    escape = &here;
    alarm(0);
    sigset_t unblocked;
    sigemptyset(&unblocked);
    for (size_t i = 0; i < COUNT_OF(troubles); i++) {
        signal(troubles[i], SIG_IGN); // discards one of the program's that is pending
        signal(troubles[i], give_up);
        sigaddset(&unblocked, troubles[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &unblocked, NULL);
    risky(context);
    escape = outer;
    return true;
}

void attempt_limit_wait(unsigned seconds) { alarm(seconds); }

typedef struct {
    Ending ending;
    void (*finish)(const Ending *ending);
    const ucontext_t *context; // of a signal
    uintptr_t function;        // exit or _exit
    bool is_in_caller;
    uintptr_t saved[COUNT_OF(callee_saved)];
} End;

static void find_stack(void *context) {
    End *end = context;
    Registers registers = registers_at_signal(end->context);
    bool jumped_astray = end->ending.signal == SIGSEGV && registers.pc == end->ending.fault;
    if (jumped_astray) registers = registers_before_call(registers);
    end->ending.stack = stack_from(&registers, WHOLE_STACK);
}

static void run_finish(void *context) {
    End *end = context;
    if (end->context) attempt(find_stack, end);
    end->finish(&end->ending);
}

// Not in the child of a vfork, which shares its parent's memory, nor after a fault in the inspector itself.
static bool may_finish(End *end) {
    end->finish = finish_tool;
    return end->finish && !exclusive_depth && getpid() == this_process.id;
}

// The frames of the exit handlers may have stale pointers in their unused slots, so the roots start above them.
static _Unwind_Reason_Code find_caller(struct _Unwind_Context *frame, void *context) {
    End *end = context;
    if (end->is_in_caller || !end->ending.stack_pointer) {
        end->ending.stack_pointer = _Unwind_GetCFA(frame);
        for (size_t i = 0; i < COUNT_OF(callee_saved); i++) end->saved[i] = _Unwind_GetGR(frame, callee_saved[i]);
    }
    if (end->is_in_caller) return _URC_END_OF_STACK;
    end->is_in_caller = _Unwind_GetRegionStart(frame) == end->function;
    return _URC_NO_REASON;
}

// This does not return to libc, because leaks leaves the other threads stopped with whatever locks they hold.
_Noreturn static void finish_and_exit(int status, void (*function)(int)) {
    End end = {.function = (uintptr_t)function, .ending = {.registers = end.saved, .registers_size = sizeof end.saved}};
    if (may_finish(&end)) {
        _Unwind_Backtrace(find_caller, &end);
        end.ending.stack = stack_here(WHOLE_STACK);
        conclude(run_finish, &end);
    }
    for (;;) syscall(SYS_exit_group, status);
}

static void at_exit(int status, void *unused) {
    (void)unused;
    if (!finish_tool) return;
    fcloseall(); // glibc's own last step: it flushes the streams without waiting for their locks
    finish_and_exit(status, exit);
}

HF_EXPORT void _exit(int status) { finish_and_exit(status, _exit); }
HF_EXPORT void _Exit(int status) { finish_and_exit(status, _Exit); }

// A request to end may arrive while this thread holds a lock that the report needs, or is moving memory. It is then
// made again a moment later.
static bool postpone(int number, const ucontext_t *context) {
    enum { MOST_TRIES = 100, DELAY_NANOSECONDS = 200000 };
    static _Atomic int tries;
    uintptr_t pc = registers_at_signal(context).pc;
    bool is_busy = exclusive_depth || is_moving_a_block() ||
                   (runtime_image && runtime_image->start <= pc && pc < runtime_image->end);
    timer_t timer;
    return (number == SIGINT || number == SIGTERM) && is_busy && tries++ < MOST_TRIES &&
           timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = number},
                        &timer) == 0 &&
           timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = DELAY_NANOSECONDS}, NULL) == 0;
}

static void at_signal(int number, siginfo_t *information, void *context) {
    if (postpone(number, context)) return;
    End end = {.context = context};
    end.ending = (Ending){
        .signal = number,
        .fault =
            information->si_code > 0 && (number == SIGSEGV || number == SIGBUS) ? (uintptr_t)information->si_addr : 0,
        .registers = &end.context->uc_mcontext,
        .registers_size = sizeof end.context->uc_mcontext,
        .stack_pointer = registers_at_signal(context).sp - RED_ZONE,
    };
    if (may_finish(&end)) conclude(run_finish, &end);
    signal(number, SIG_DFL);
    raise(number); // arrives as the handler returns, so a core dump shows the program's own frames
}

void ending_watch(void (*finish)(const Ending *ending)) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGINT, SIGTERM};
    finish_tool = finish;
    // Handlers run in reverse order, and the one that runs the destructors is registered after this.
    if (on_exit(at_exit, NULL) != 0) fail("out of memory");

    signal_stacks_provide();
    struct sigaction action = {.sa_sigaction = at_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART}, current;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL)
            sigaction(fatal[i], &action, NULL);
}

json_t *signal_json(const Ending *ending) {
    if (!ending->signal) return json_null();
    return json_pack("{so ss si so}", "name", json_sprintf("SIG%s", sigabbrev_np(ending->signal)), "description",
                     sigdescr_np(ending->signal), "thread", thread_number(), "stack", stack_json(ending->stack));
}

void say_signal(const json_t *signal) {
    if (!json_is_object(signal)) return;
    say_tool();
    say(ALARM "the program was ended by %s" PLAIN " (%s)\n", text_of(signal, "name"), text_of(signal, "description"));
    say_stack(format("thread %lld was in", number_of(signal, "thread")), json_object_get(signal, "stack"));
}
