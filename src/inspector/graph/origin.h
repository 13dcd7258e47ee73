// Whose code an image holds. Reports speak in the program's terms, and leave out the insides of libraries.
#pragma once

#include <stdbool.h>

typedef enum {
    ORIGIN_PROGRAM,
    ORIGIN_LIBRARY, // the base classes, and whatever is installed with the system
    ORIGIN_RUNTIME, // and the inspector
} Origin;

// For a shared library other than the runtime.
Origin library_origin(const char *path);

// Whether reports show a class under the name of its superclass, as they do GNUstep Base's GSArray.
bool is_private_class(const char *name, Origin origin);
