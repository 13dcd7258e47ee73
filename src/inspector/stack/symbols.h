// Turns addresses in code into the program's own terms. Everything here needs the inspector's lock.
#pragma once
#include "common/symbol_name.h"
#include "inspector/base/images.h"

typedef struct Frame {
    const char *function; // null if unknown
    const char *file;     // null without debug information, and for code that the compiler made up
    int line;
    const char *image; // null if the address is in none
    uintptr_t offset;  // within the image
    Origin origin;
    const struct Frame *inlined_into;
} Frame;

// The innermost function at an address. The result is permanent.
const Frame *frame_at(uintptr_t address);

// Like image_origin, but also tells the runtime from the program where they share the executable.
Origin code_origin(uintptr_t address);

// Quicker than frame_at. This needs the large stack.
bool has_line(uintptr_t address);

// The name of the variable that blocks with this function capture at an offset, or null.
const char *captured_name(uintptr_t invoke, size_t offset);
