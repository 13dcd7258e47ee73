// Recognises the errors of clang and the linker that we know the cause of. `messages` is all that they wrote.
#pragma once

#include "options.h"

// Whether the compiler refused an option that clang has had since version 14.
bool hint_compiler_is_unsuitable(const char *messages);

// Whether clang met an @import.
bool hint_needs_modules(const char *messages);

// Whether a source imports the main header of UIKit or AppKit.
bool hint_needs_interface_kit(const char *messages);

// Whether the program defines something that the whole platform has too.
bool hint_redefines_platform(const char *messages);

// Says what to do about the errors, if we know.
void hint_print(const char *messages, const BuildOptions *options);
