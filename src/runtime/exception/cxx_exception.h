// C++ exceptions: throwing an object as one, reading one, and finding those that a library has caught.
//
// Only the library makes, counts and destroys them, through the calls that compiled C++ makes too.
#pragma once
#include "exception/cxx_library.h"
#include "exception/landing.h"

bool hf_is_cxx(const struct _Unwind_Exception *exception);
// Whether the exception has this library's layout. To libstdc++, one of libc++abi's is as strange as one of Rust's.
bool hf_cxx_is_native(const HfCxxLibrary *library, const struct _Unwind_Exception *exception);
// Null for an exception of another language, or of a library that cannot be found.
HfCxxLibrary *hf_cxx_library_that_threw(struct _Unwind_Exception *exception);

// The object that a C++ exception holds, if it holds one.
HfThrown hf_cxx_thrown(struct _Unwind_Exception *exception);
// The same, from what a library offers to the type of a clause.
HfThrown hf_cxx_offered(const HfTypeInfo *type, void *offered);

// See hf_destination_of.
HfLanding *hf_cxx_destination(struct _Unwind_Exception *exception);

// Takes over a reference to `object`.
__attribute__((noreturn)) void hf_cxx_throw(HfCxxLibrary *library, id object);

// Whether the library has caught the exception, and has not thrown it again.
bool hf_cxx_is_being_handled(const HfCxxLibrary *library, struct _Unwind_Exception *exception);

// `throw;` and the end of a handler, for any exception that the library has caught.
__attribute__((noreturn)) void hf_cxx_rethrow(const HfCxxLibrary *library, struct _Unwind_Exception *exception);
void hf_cxx_end_catch(const HfCxxLibrary *library, struct _Unwind_Exception *exception);

// The caught exception for which __cxa_begin_catch gave `value` to a catch-all, or null.
struct _Unwind_Exception *hf_cxx_caught_as(const HfCxxLibrary *library, const void *value);
