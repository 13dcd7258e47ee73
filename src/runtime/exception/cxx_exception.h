// C++ exceptions: making one for an object, reading one, and keeping the library's books on those being handled.
#pragma once
#include "exception/cxx_library.h"
#include "exception/itinerary.h"
#include "exception/landing.h"

// Whether a C++ library, or this very library, threw the exception.
bool hf_is_cxx(const struct _Unwind_Exception *exception);
bool hf_cxx_owns(const HfCxxLibrary *library, const struct _Unwind_Exception *exception);

// The object that a C++ exception holds, if it holds one.
HfThrown hf_cxx_thrown(struct _Unwind_Exception *exception);
HfItinerary *hf_cxx_itinerary(struct _Unwind_Exception *exception);

// The handler that the search chose, which is kept where the library keeps its own choice.
void hf_cxx_set_destination(struct _Unwind_Exception *exception, const HfLanding *handler);
HfLanding hf_cxx_destination(struct _Unwind_Exception *exception);

// These two take over a reference to `object`. The first throws it. The second needs `symbols.prepare`, and returns the
// exception as it would be after the library's search had found `handler` in a function with this `table`.
__attribute__((noreturn)) void hf_cxx_throw(HfCxxLibrary *library, id object);
struct _Unwind_Exception *hf_cxx_create(HfCxxLibrary *library, id object, HfItinerary *itinerary, const uint8_t *table,
                                        const HfLanding *handler);

// Whether the exception is the innermost one that has been caught, and has not been thrown again.
bool hf_cxx_is_being_handled(const HfCxxLibrary *library, struct _Unwind_Exception *exception);

// Tells the library that a caught exception is in flight again, so that the end of its handler does not destroy it.
void hf_cxx_mark_rethrown(const HfCxxLibrary *library, struct _Unwind_Exception *exception);

// `throw;` for a caught exception. Unlike libc++abi's, it carries on with a forced unwind.
__attribute__((noreturn)) void hf_cxx_rethrow(const HfCxxLibrary *library, struct _Unwind_Exception *exception);

// The caught exception for which __cxa_begin_catch gave `value` to a catch-all, or null.
struct _Unwind_Exception *hf_cxx_caught_as(const HfCxxLibrary *library, const void *value);

// Null for an exception of another language, or of a library that hides its symbols.
HfCxxLibrary *hf_cxx_library_that_threw(const struct _Unwind_Exception *exception);
