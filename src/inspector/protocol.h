// How the holdfast command and the inspector, which it preloads into the program, talk to each other.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The variable that holds the settings, as a JSON object:
//
//     tool      "trace", "leaks", "check", or "watch", which only notes how the process ends
//     format    "text", "json", "chrome", or "findings", which go to the journal alone
//     colour    whether text is coloured
//     output    the file descriptor that reports are written to
//     inodes    optional: the inodes of that descriptor and of standard error, for a program that reuses their numbers
//     file      optional: the absolute path of that file, for a program that closes the descriptor
//     journal   the path of the journal
//     command   the command's process ID
//     classes   for trace: the names of the classes to follow; empty for all
//     keep      for check: how many bytes of dead objects to keep
#define SETTINGS_VARIABLE "HOLDFAST_INSPECTOR"

// The journal tells the command what became of each process. It has one JSON object per line: {"attached": PID},
// {"matched": CLASS}, {"unwritten": ERRNO} if output was lost, and each report of leaks or check. In the format
// "findings", for `holdfast test`, a report is replaced by objects with these members:
//
//     finding   "ending"    the process crashed, was stopped or called exit
//               "problem"   check found one
//               "cycle"     leaks found one
//               "search"    leaks has ended its search; there is a summary only if that failed
//     process   the process ID
//     summary   one line
//     stack     where it happened; for a cycle, where its newest object was allocated
//     period    for a cycle, when its newest object was allocated
//     text      the lines that give the details

// XCTest finds these two functions of the inspector with dlsym.

// Begins the next period of the process's life. The first is 0.
#define INSPECTOR_BEGIN_PERIOD "holdfast_inspector_begin_period"
typedef void InspectorBeginPeriod(void);

// Finds the source of the program's own code at an address. Returns false, and writes nothing, if there is none.
#define INSPECTOR_LOCATE "holdfast_inspector_locate"
typedef bool InspectorLocate(uintptr_t address, const char **file, long *line);
