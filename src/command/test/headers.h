// Lets "Header.h", <Library/Header.h> and `@import Library` find the project's headers, through clang's header maps and
// module maps as in Xcode.
#pragma once

#include "project.h"

// Writes the maps into the folder, and adds the flags that use them.
void headers_map(const Project *project, const char *folder, Words *flags);

// The header that "NAME" finds, or null. This needs headers_map to have run.
const char *header_named(const char *name);
