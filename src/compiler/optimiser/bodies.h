// The code that takes the place of a send or a call: a function's body, in the variant that suits its caller.
//
// A variant may *borrow* parameters, and so not retain them, because the caller owns them throughout. It may *own* its
// result, and so return it retained, which saves the hand-over through the pool. A method that
// ignores its selector may *take retains*: it gets its callers' deferred retains in that place; see retains.h.
#pragma once
#include "optimiser/receivers.h"

typedef struct Body Body;

typedef struct Variant {
    Body *body;
    Parameters borrowed;
    bool owns_result, takes_retains;
    LLVMValueRef model;    // never optimised, so that it can be inlined; null if it is the body's `original`
    LLVMValueRef callable; // null until something calls it
    struct Variant *next;
} Variant;

struct Body {
    LLVMValueRef function;
    LLVMValueRef original; // the function itself, or once that is optimised, a copy of what it was
    const char *obstacle;  // why it cannot be copied, or null
    Parameters borrowable;
    bool may_hand_over; // its result, to a caller that claims it
    unsigned size;
    unsigned long long
        stack_size; // the bytes of its variables that are in memory, leaving out arrays of varying length
    enum { QUIET_UNKNOWN, QUIET, NOT_QUIET } quiet; // whether it seldom calls unknown code
    Variant *variants;
    Body *next;
};

typedef struct {
    Map by_function;
    Body *first;
    Map variant_by_callable;
    IrValues new_callables; // waiting to be optimised
} Bodies;

Body *bodies_find(Bodies *bodies, LLVMValueRef function);

// Must come before the function is changed.
void bodies_preserve(Bodies *bodies, LLVMValueRef function);

Variant *bodies_variant(Body *body, Parameters borrowed, bool owns_result, bool takes_retains);
LLVMValueRef variant_model(const Variant *variant);
LLVMValueRef variant_callable(Bodies *bodies, Variant *variant);

// Whether the two are compiled for the same processor and by the same rules.
bool bodies_can_inline(LLVMValueRef caller, const Body *callee);

// Deletes the copies that nothing calls.
void bodies_free(Bodies *bodies);
