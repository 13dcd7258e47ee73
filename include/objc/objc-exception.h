// The calls behind @throw, @catch and @finally, and the hooks that change what they do.
#pragma once
#include "objc-types.h"

OBJC_API_BEGIN

/// Throws `object`, and keeps it alive until its last handler ends.
OBJC_NORETURN void objc_exception_throw(id _Nullable object);
/// Throws again the exception that this thread's innermost handler holds.
OBJC_NORETURN void objc_exception_rethrow(void);
/// Starts a handler for the exception that the unwinder delivered. Returns the thrown object, or `exception` itself if
/// it is another language's.
id _Nullable objc_begin_catch(void *exception);
/// Ends this thread's innermost handler.
void objc_end_catch(void);
/// Ends the program because an exception cannot go on, after reporting the one being handled.
OBJC_NORETURN void objc_terminate(void);

typedef void (*objc_uncaught_exception_handler)(id _Nullable exception);
/// Sets the function that sees an exception that nothing catches, before the program aborts. Returns the old one.
objc_uncaught_exception_handler _Nullable objc_setUncaughtExceptionHandler(
    objc_uncaught_exception_handler _Nullable handler);

typedef id _Nullable (*objc_exception_preprocessor)(id _Nullable exception);
/// Sets the function that is given each object about to be thrown and returns the one to throw. Returns the old one.
objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor _Nullable preprocessor);

typedef int (*objc_exception_matcher)(Class catchClass, id exception);
/// Sets the function that decides whether a handler for a class catches an object. Returns the old one.
objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher _Nullable matcher);

OBJC_API_END
