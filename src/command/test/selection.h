// Applies --filter and --skip to the plan.
#pragma once

#include "results.h"
#include "settings.h"

// Removes the tests that are not wanted and the suites that this empties. Fails if a filter, or the plan, has no test.
void select_tests(const TestOptions *options, Results *results);
