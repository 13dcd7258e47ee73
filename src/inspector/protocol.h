// How the holdfast command and the inspector, which it preloads into the program, talk to each other.
#pragma once

// The variable that holds the settings, as a JSON object:
//
//     tool      "trace", "leaks" or "check"
//     format    "text", "json" or "chrome"
//     colour    whether text is coloured
//     output    the file descriptor that reports are written to
//     journal   the path of the journal
//     command   the command's process ID
//     classes   for trace: the names of the classes to follow; empty for all
//     keep      for check: how many bytes of dead objects to keep
#define SETTINGS_VARIABLE "HOLDFAST_INSPECTOR"

// The journal tells the command what became of each process. It has one JSON object per line: {"attached": PID},
// {"matched": CLASS}, and each report of leaks or check.
