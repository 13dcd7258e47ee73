// An exception that carries an object has one of two forms.
//
// On its way to an Objective-C handler, through nothing but C and Objective-C, it is an HfException. If any frame with
// C++ in it will see the exception, it is a real C++ exception instead (cxx_exception.h), so that `catch`, `throw;`,
// std::exception_ptr and std::uncaught_exceptions all work. Each rethrow chooses afresh.
#pragma once
#include "exception/cxx_library.h"
#include "exception/itinerary.h"
#include "exception/landing.h"

// What a thread knows of a handler between objc_begin_catch and objc_end_catch.
typedef struct HfHandler {
    struct HfHandler *outer;
    struct _Unwind_Exception *exception;
    HfCxxLibrary *library; // set if a C++ library has been told of the handler
    bool owner;            // the end of the handler destroys the exception
    bool embedded;         // in an HfException, rather than allocated
} HfHandler;

typedef struct {
    struct _Unwind_Exception unwind;
    id object;
    bool retained;
    HfItinerary *itinerary;  // may be null
    HfLanding destination;   // the handler that the search chose
    HfCxxLibrary *wanted_by; // how a personality asks the thrower for the other form
    HfHandler handler;       // a rethrow makes a new exception, so this one has one handler at a time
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

// Null unless the exception is one of ours, in either form, and has one.
HfItinerary *hf_itinerary_of(struct _Unwind_Exception *exception);

// For an exception that carries an object, in either form: the handler that the search chose.
void hf_set_destination(struct _Unwind_Exception *exception, const HfLanding *handler);
HfLanding hf_destination_of(struct _Unwind_Exception *exception);

// Runs the program's handlers for an uncaught exception, then says what it was. The caller ends the program.
HF_COLD void hf_report_uncaught(id object);
