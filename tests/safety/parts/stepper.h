// Races without luck, on x86-64. A task is stopped before its first instruction while another thread runs a rival task,
// then in a second trial before its second instruction, and so on. A rival that goes to sleep, as on a lock that the
// stopped task holds, finishes after the task has gone on.
//
// One run under the trap flag lists the task's instructions. Traps are slow, so a trial runs to a breakpoint at
// the nearest instruction that is being visited for the first time, and steps only from there.
#pragma once
#include "threads.h"
#include <fcntl.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <ucontext.h>

enum { TRAP_FLAG = 0x100, BREAKPOINT = 0xCC, RSEQ_SIGNATURE = 0x53053053, MOST_STEPS = 10000 };

static struct {
    Task task;
    sem_t start, finish;
    atomic_bool started, finished;
    int status_file;
} rival;

static volatile struct {
    greg_t addresses[MOST_STEPS];
    long count, steps_left;
    bool listing;
    greg_t breakpoint;
    unsigned char covered; // the byte that the breakpoint replaced
    int memory_file;
} stepper;

static void *serve_rivals(void *unused) {
    rival.status_file = open("/proc/thread-self/stat", O_RDONLY);
    CHECK(rival.status_file >= 0);
    for (;;) {
        CHECK_EQUAL(sem_wait(&rival.start), 0);
        rival.started = true;
        rival.task();
        rival.finished = true;
        sem_post(&rival.finish);
    }
}

static bool rival_sleeps(void) {
    char status[128] = {0};
    return pread(rival.status_file, status, sizeof status - 1, 0) > 0 && strstr(status, ") S ");
}

static void let_rival_run(void) {
    sem_post(&rival.start);
    while (!rival.finished && !(rival.started && rival_sleeps())) usleep(1);
}

static void write_code(greg_t address, unsigned char byte) {
    CHECK_EQUAL(pwrite(stepper.memory_file, &byte, 1, address), 1);
}

static void remove_breakpoint(void) {
    if (stepper.breakpoint) write_code(stepper.breakpoint, stepper.covered);
    stepper.breakpoint = 0;
}

// Whether the trap came inside a restartable sequence, so that the kernel has moved the thread to its way out.
static bool has_abandoned_sequence(const greg_t *registers) {
    return memcmp((const char *)registers[REG_RIP] - 4, &(uint32_t){RSEQ_SIGNATURE}, 4) == 0;
}

static void on_trap(int signal, siginfo_t *information, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    bool abandoned = has_abandoned_sequence(registers);
    if (stepper.listing) {
        // The first trap in a sequence comes at its start, and ends the kernel's interest in it. The runtime still has
        // the descriptor in RAX, so the rest of the sequence can be listed.
        if (abandoned) registers[REG_RIP] = ((const greg_t *)registers[REG_RAX])[1];
        CHECK(stepper.count < MOST_STEPS);
        stepper.addresses[stepper.count++] = registers[REG_RIP];
        return;
    }
    if (stepper.breakpoint && !abandoned) registers[REG_RIP] = stepper.breakpoint;
    // Only the breakpoint starts the stepping. A task that ends sooner than the listed one did must be able to stop it.
    if (stepper.breakpoint) registers[REG_EFL] |= TRAP_FLAG;
    remove_breakpoint();
    if (stepper.steps_left--) return;
    registers[REG_EFL] &= ~TRAP_FLAG;
    let_rival_run();
}

static __attribute__((noinline)) void set_trap_flag(bool set) {
    __builtin_ia32_writeeflags_u64((__builtin_ia32_readeflags_u64() & ~TRAP_FLAG) | (set ? TRAP_FLAG : 0));
}

static bool is_first_visit(long step) {
    long first = 0;
    while (stepper.addresses[first] != stepper.addresses[step]) first++;
    return first == step;
}

static void prepare_to_stop_at(long step) {
    while (!is_first_visit(step - stepper.steps_left)) stepper.steps_left++;
    stepper.breakpoint = stepper.addresses[step - stepper.steps_left];
    stepper.covered = *(const unsigned char *)stepper.breakpoint;
    write_code(stepper.breakpoint, BREAKPOINT);
}

enum { WARM_UP = -2, LIST = -1 };

// Returns whether the task was stopped, which it is not if it takes another path than the listed one.
static bool run_trial(long step, Task task, Task other) {
    rival.task = other;
    rival.started = rival.finished = false;
    stepper.steps_left = 0;
    stepper.listing = step == LIST;
    if (step >= 0) prepare_to_stop_at(step);
    if (step == LIST) set_trap_flag(true);
    task();
    set_trap_flag(false);
    remove_breakpoint();
    bool stopped = stepper.steps_left < 0;
    if (!stopped) sem_post(&rival.start);
    CHECK_EQUAL(sem_wait(&rival.finish), 0);
    return stopped;
}

static void start_stepper(void) {
    // On one CPU the rival runs as soon as the task stops, however busy the machine is.
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(sched_getcpu(), &cpus);
    CHECK(!sched_setaffinity(0, sizeof cpus, &cpus) && !sem_init(&rival.start, 0, 0) && !sem_init(&rival.finish, 0, 0));
    CHECK(!sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL));
    CHECK((stepper.memory_file = open("/proc/self/mem", O_RDWR)) >= 0);
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, serve_rivals, NULL));
}

// Tries every place for `other` inside `task`.
static void interrupt(Task before, Task task, Task other, Task after) {
    long stops = stepper.count = 0;
    for (long step = WARM_UP; step < stepper.count; step++) {
        before();
        stops += run_trial(step, task, other);
        after();
    }
    CHECK(stops > stepper.count / 2);
}

static void interleave(Task before, Task a, Task b, Task after) {
    interrupt(before, a, b, after);
    interrupt(before, b, a, after);
}
