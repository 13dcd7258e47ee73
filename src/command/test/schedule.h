// Hands the suites to workers, follows what they do, and replaces those that die.
#pragma once

#include "results.h"
#include "settings.h"

// Fills in the results, printing them as they come. For --list, it stops once it has the plan.
void run_tests(const TestOptions *options, const char *executable, Results *results);
