// The report of `holdfast check`.
#pragma once
#include "inspector/check/life.h"
#include "inspector/report/ending.h"

typedef enum {
    PROBLEM_NONE,
    PROBLEM_MESSAGE,
    PROBLEM_RETAIN,
    PROBLEM_OVER_RELEASE,
    PROBLEM_WEAK_TO_DEAD,
    PROBLEM_CALL,
    PROBLEM_IVAR_READ,
    PROBLEM_IVAR_WRITE,
    PROBLEM_ESCAPE,
    PROBLEM_FOREIGN_WEAK,
    PROBLEM_FOREIGN_POOL,
    PROBLEM_STACK_BLOCK,
} ProblemKind;

typedef struct {
    ProblemKind kind;
    const Life *life; // null if no known object is involved
    const char *selector;
    size_t offset; // of the ivar
    Stack stack;   // of the use

    // For a stack block:
    const char *use; // such as "called"
    Stack made;
} Problem;

// Reports the problem and ends the process.
_Noreturn void stop_at_problem(Problem problem);

// This must run as the action of `conclude`. The ending is null if the process has not come to one by itself.
void report_problem(const Problem *problem, const Ending *ending);
