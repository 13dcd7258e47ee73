// An exception that carries an object has one of two forms.
//
// On its way to an Objective-C handler, through nothing but C and Objective-C, it is an HfException. If a frame with
// C++ in it will see the exception, it is a real C++ exception instead (cxx_exception.h), so that `catch`, `throw;`,
// std::exception_ptr and std::uncaught_exceptions all work.
//
// In this folder, a foreign exception is one that carries no object: that of C++, Rust or any other language.
#pragma once
#include "exception/handlers.h"
#include "exception/landing.h"
#include "exception/registers.h"

// A landing pad, with all that it takes to jump there.
typedef struct {
    HfRegisters registers; // with the landing pad as the pc
    intptr_t selector;
} HfTarget;

typedef struct {
    struct _Unwind_Exception unwind;
    id object;
    bool retained;
    HfHandler handler;     // a rethrow makes a new exception, so this one has one handler at a time
    HfLanding destination; // the handler that the system's search chose

    // What the runtime's own search found:
    HfTarget target;
    size_t cleanups_left;
    HfRegisters next_frame; // from which to look for the next clean-up
} HfException;

#define HF_EXCEPTION_KIND 0x484F4C444F424A43U // "HOLDOBJC"

HF_INLINE HfException *hf_own_exception(struct _Unwind_Exception *exception) {
    return exception->exception_class == HF_EXCEPTION_KIND ? (HfException *)exception : NULL;
}

// If `retained`, the exception takes over a reference to the object. _Unwind_DeleteException destroys it.
HfException *hf_exception_create(id object, bool retained);
void hf_release_thrown(id object);

// For an exception of any language.
HfThrown hf_thrown_by(struct _Unwind_Exception *exception);

// Where the exception keeps the handler that the search chose, or null if it has no room of ours.
HfLanding *hf_destination_of(struct _Unwind_Exception *exception);

// Runs the program's handlers for an uncaught exception, then says what it was. The caller ends the program.
HF_COLD void hf_report_uncaught(id object);
