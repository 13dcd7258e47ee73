#pragma once

#include "results.h"

// Gives the note the file and line of the method with that name, such as "-[Class method]", if the executable has it.
void place_at_method(Note *note, const char *executable, const char *name);
