// Finds the files under the paths that were given, and sorts them by what the build does with them.
#pragma once

#include "settings.h"

// All paths are absolute, as they are in Xcode, where tests use __FILE__ to find their neighbours.
typedef struct {
    Words sources;
    Words *source_flags; // for each source, the flags that it alone gets
    Words headers;
    Words prebuilt;  // the objects and libraries that were named
    Words resources; // every other file, and every folder
} Project;

Project project_find(const TestOptions *options);
