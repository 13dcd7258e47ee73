// `holdfast check`: records each object's life, and stops the program at the first misuse.
#include "inspector/base/settings.h"
#include "inspector/base/shadow.h"
#include "inspector/check/dead_class.h"
#include "inspector/check/graveyard.h"
#include "inspector/check/problem.h"
#include "inspector/tool.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

_Noreturn static void stop_here(ProblemKind kind, id object, const char *selector) {
    stop_at_problem((Problem){kind, record_of(object), selector, .stack = stack_here(WHOLE_STACK)});
}

static Class dead_class;

static void make_dead_class(void) { dead_class = dead_class_create("HoldfastDeadObject", stop_here); }

static void add_step(Life *life, StepKind kind, size_t count, Stack stack) {
    unsigned thread = thread_number();
    // Threads that race here can lose a step, which is not worth an atomic addition at every retain.
    uint32_t index = hf_load_relaxed(&life->step_count);
    hf_store_relaxed(&life->step_count, index + 1);
    life->history[index % HISTORY_LENGTH] =
        (Step){stack, kind & 7U, (count < MOST_COUNT ? count : MOST_COUNT) & MOST_COUNT,
               (thread < MOST_THREAD ? thread : MOST_THREAD) & MOST_THREAD};
}

static void begin_life(id object, size_t size) {
    Life *life = life_allocate();
    *life = (Life){.object = object, .size = size, .allocated = stack_here(WHOLE_STACK)};
    add_step(life, STEP_ALLOC, 1, life->allocated);
    *shadow_of(object) = mark(MARK_RECORD, (uintptr_t)life);
}

static void on_counting(HfEvent event, Life *life, size_t count) {
    if (event == HF_EVENT_OVER_RELEASE) stop_here(PROBLEM_OVER_RELEASE, life->object, "release");
    if (life->is_dead && event == HF_EVENT_RETAIN) stop_here(PROBLEM_RETAIN, life->object, "retain");
    if (life->is_dead)
        stop_here(PROBLEM_OVER_RELEASE, life->object, event == HF_EVENT_RELEASE ? "release" : "autorelease");

    if (event == HF_EVENT_DEALLOC) {
        life->is_dying = true;
        // The release may have expected another thread's to be the last.
        if (!life->released) life->released = stack_here(WHOLE_STACK);
    } else if (event == HF_EVENT_RELEASE && count == 0 && !life->is_dying) {
        add_step(life, STEP_RELEASE, count, life->released = stack_here(WHOLE_STACK));
    } else if (event == HF_EVENT_AUTORELEASE) {
        add_step(life, STEP_AUTORELEASE, runtime->count(life->object), stack_here(TOP_OF_STACK));
    } else {
        add_step(life, event == HF_EVENT_RETAIN ? STEP_RETAIN : STEP_RELEASE, count, stack_here(TOP_OF_STACK));
    }
}

static void check_weak_variable(const void *variable) {
    if (!is_poisoned(variable)) return;
    Stack stack = stack_here(WHOLE_STACK);
    graveyard_close();
    Remains read = graveyard_find_poison(*(const uintptr_t *)variable);
    stop_at_problem((Problem){PROBLEM_IVAR_READ, read.life, .offset = read.offset, .stack = stack});
}

static void on_event(HfEvent event, id object, const void *address, size_t number) {
    switch (event) {
    case HF_EVENT_ALLOC: begin_life(object, number); break;
    case HF_EVENT_RETAIN:
    case HF_EVENT_RELEASE:
    case HF_EVENT_OVER_RELEASE:
    case HF_EVENT_AUTORELEASE:
    case HF_EVENT_DEALLOC: {
        Life *life = record_of(object);
        if (life) on_counting(event, life, number);
        break;
    }
    case HF_EVENT_WEAK_LOAD: check_weak_variable(address); break;
    case HF_EVENT_WEAK_FOREIGN: check_weak_variable(address); stop_here(PROBLEM_FOREIGN_WEAK, object, NULL);
    case HF_EVENT_FOREIGN_POOL: stop_here(PROBLEM_FOREIGN_POOL, nil, NULL);
    default: break;
    }
}

static bool on_keep(id object, size_t count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Life *life = record_of(object);
    if (!life) return false;
    if (life->is_dead) stop_here(PROBLEM_MESSAGE, object, "dealloc");
    if (count && life->is_dying) stop_here(PROBLEM_ESCAPE, object, "dealloc");
    if (!life->released) life->released = stack_here(WHOLE_STACK);
    pthread_once(&once, make_dead_class);
    life->cls = object_getClass(object);
    life->is_block = is_block_class(life->cls);
    life->is_dead = true;
    *(Class *)object = dead_class;
    Remains written = graveyard_bury(life);
    if (written.life) stop_at_problem((Problem){PROBLEM_IVAR_WRITE, written.life, .offset = written.offset});
    return true;
}

// The fault may be at an address computed from the poison, as when the runtime decodes it as a weak variable's value.
static Remains find_poison(const Ending *ending) {
    Remains remains = graveyard_find_poison(ending->fault);
    const uintptr_t *registers = ending->registers;
    for (size_t i = 0; ending->signal == SIGSEGV && !remains.life && i < ending->registers_size / sizeof *registers;
         i++)
        remains = graveyard_find_poison(registers[i]);
    return remains;
}

typedef struct {
    const Ending *ending;
    Problem problem;
} Search;

static void search_the_dead(void *context) {
    Search *search = context;
    Problem *problem = &search->problem;
    attempt_limit_wait(1); // a signal may have interrupted this thread in the graveyard
    graveyard_close();
    attempt_limit_wait(0);
    Remains remains = find_poison(search->ending);
    bool is_call = remains.life && remains.life->is_block && remains.offset == offsetof(BlockHeader, invoke);
    if (remains.life)
        *problem = (Problem){is_call ? PROBLEM_CALL : PROBLEM_IVAR_READ, remains.life, .offset = remains.offset,
                             .stack = problem->stack};
    else if ((remains = graveyard_find_write()).life)
        *problem = (Problem){PROBLEM_IVAR_WRITE, remains.life, .offset = remains.offset};
}

static void finish(const Ending *ending) {
    Search search = {ending, {.stack = ending->stack}};
    attempt(search_the_dead, &search);
    report_problem(&search.problem, ending);
    if (search.problem.kind) _exit(EXIT_FAILURE);
}

const Tool check_tool = {"check", on_event, on_keep, finish};
