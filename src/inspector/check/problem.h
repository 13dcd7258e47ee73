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
} ProblemKind;

typedef struct {
    ProblemKind kind;
    const Life *life; // null if no known object is involved
    const char *selector;
    size_t offset; // of the ivar
    Stack stack;   // of the use
} Problem;

// This must run as the action of `conclude`. The ending is null if the process has not come to one by itself.
void report_problem(const Problem *problem, const Ending *ending);
