// Writes the results in the form that Xcode's tools do, and progress if there is a terminal.
#pragma once

#include "results.h"

// Prints whatever has become printable. Suites appear whole and in the order of the plan, however many run at once.
void console_update(const Results *results);

// Prints the rest, and the totals.
void console_finish(const Results *results);

// Prints Class/method for each test of the plan.
void console_list(const Results *results);

// Shows a line of status on a terminal, until anything else is printed.
void console_progress(size_t done, size_t total, const char *activity);
void console_clear_progress(void);
