// Finding where an exception lands in a frame, from the table that the compiler made for the frame's function.
#pragma once
#include "exception/match.h"

// The tables of all these languages have one format. They differ in what a clause points at.
typedef enum {
    HF_CLAUSES_NAMES,      // the names of classes: Objective-C in the GNUstep ABI; C has no clauses at all
    HF_CLAUSES_TYPE_INFOS, // C++, Objective-C++, and Apple's ABI
} HfClauses;

typedef enum {
    HF_LANDING_NONE,       // the exception passes through
    HF_LANDING_CLEANUP,    // the pad will resume unwinding
    HF_LANDING_HANDLER,    // the pad catches it
    HF_LANDING_RESTRICTED, // C++ has rules here: a call that was not expected to throw, or an exception specification
} HfLandingKind;

typedef struct {
    HfLandingKind kind;
    uintptr_t pad;
    // For a handler:
    intptr_t selector;
    bool typed; // false for @catch (...) and @finally

    bool passed_cxx_clause; // only the C++ library could say whether that clause catches a C++ exception
} HfLanding;

// `pc` lies within the call that the exception came out of.
HfLanding hf_find_landing(const uint8_t *table, uintptr_t function, uintptr_t pc, HfClauses clauses,
                          const HfThrown *thrown);
