// Builds a project's tests in parallel, redoing only what has changed.
#pragma once

#include "settings.h"

// Returns the path of the executable, or ends the command. The build folder stays locked until the command ends.
const char *build_tests(TestOptions *options);
