// The one description of the runtime's layouts, for whatever reads its memory from outside: debugger scripts, and tools
// that look at another process or a core file. They look facts up by name, and restate none.
//
// It is plain data, so it can be read without debug information and without running any of the process's code.
#pragma once
#include "base/compiler.h"

// Changes when a fact is removed or takes another meaning. A new value or a new fact leaves it as it is.
enum { HF_LAYOUT_VERSION = 1 };

typedef struct {
    char name[56];
    uint64_t value; // a mask, a shift, an offset, a size or an address
} HfLayoutFact;

// The first fact is "version", and one without a name follows the last.
HF_EXPORT extern const HfLayoutFact holdfast_layout[];
