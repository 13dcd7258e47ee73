// Guesses the class of a value from the declarations that the metadata records. A wrong guess costs only speed.
#pragma once
#include "optimiser/classes.h"
#include <stdint.h>

enum { MOST_PARAMETERS = 16 };

// One bit for each parameter of a function.
typedef uint16_t Parameters;

typedef struct {
    Class *cls;    // null if there is no guess; a metaclass if the value is a class
    bool is_exact; // it is no subclass
} Guess;

// The body that an instruction came from: that of the function being optimised, or one that was inlined into it.
typedef struct Frame {
    const struct Frame *caller;
    LLVMValueRef function;
    const Method *method; // null for a function of C
    Guess self;
    LLVMValueRef arguments[MOST_PARAMETERS]; // behind any casts
    unsigned argument_count, depth;
    Parameters held; // those that something else keeps alive for as long as the body runs
    bool is_in_loop;
} Frame;

Guess receivers_guess(Classes *classes, const Frame *frame, LLVMValueRef value);
