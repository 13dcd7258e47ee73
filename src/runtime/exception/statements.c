// The calls that @throw, @catch and @finally compile to, and each thread's stack of running handlers.
#include "base/error.h"
#include "base/memory.h"
#include "exception/box.h"
#include "exception/cxx_exception.h"
#include "exception/raise.h"
#include <objc/objc-exception.h>
#include <stdlib.h>

static HF_THREAD_LOCAL HfHandler *innermost;

static id unchanged(id object) { return object; }
static _Atomic objc_exception_preprocessor preprocess = unchanged;

objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor preprocessor) {
    return atomic_exchange(&preprocess, preprocessor ? preprocessor : unchanged);
}

// A foreign exception may be rethrown and caught again inside its handler. The outermost handler owns it.
static void claim(HfHandler *owner) {
    for (HfHandler *handler = owner->outer; handler; handler = handler->outer)
        if (handler->exception == owner->exception) owner = handler;
    owner->owner = true;
}

id objc_begin_catch(void *exception) {
    HfException *own = hf_own_exception(exception);
    HfHandler *handler = own ? &own->handler : hf_allocate(sizeof *handler);
    *handler = (HfHandler){.outer = innermost, .exception = exception, .owner = own != NULL, .embedded = own != NULL};
    innermost = handler;
    if (own) return own->object;

    handler->library = hf_cxx_library_that_threw(exception);
    if (handler->library)
        handler->library->symbols.begin_catch(exception);
    else
        claim(handler);
    HfThrown thrown = hf_thrown_by(exception);
    return thrown.is_object ? thrown.object : exception;
}

__attribute__((noreturn)) static void resume_foreign(struct _Unwind_Exception *exception) {
    for (HfHandler *handler = innermost; handler; handler = handler->outer)
        if (handler->exception == exception) handler->owner = false;
    _Unwind_Resume_or_Rethrow(exception);
    hf_fatal("uncaught exception from another language (its class is %#llx)",
             (unsigned long long)exception->exception_class);
}

// Both unwinders keep the stop function of a forced unwind, such as a thread's cancellation, here.
static bool is_forced(const struct _Unwind_Exception *exception) { return exception->private_1; }

void objc_end_catch(void) {
    if (!innermost) hf_fatal("objc_end_catch was called outside any handler");
    HfHandler handler = *innermost;
    if (!handler.embedded) free(innermost);
    innermost = handler.outer;
    if (handler.library) handler.library->symbols.end_catch();
    if (!handler.owner) return;
    // A forced unwind cannot be stopped, and it must enter @catch (...) because @finally looks the same.
    if (is_forced(handler.exception)) resume_foreign(handler.exception);
    _Unwind_DeleteException(handler.exception);
}

__attribute__((noreturn)) static void rethrow(const HfRegisters *caller, const HfCxxLibrary *library,
                                              struct _Unwind_Exception *exception) {
    HfThrown thrown = hf_thrown_by(exception);
    if (thrown.is_object) hf_raise_from(caller, thrown.object);
    if (library) hf_cxx_rethrow(library, exception);
    resume_foreign(exception);
}

// The GNUstep ABI also passes the exception, which is always that of the innermost handler.
void hf_rethrow_from(const HfRegisters *caller) {
    if (!innermost) hf_fatal("there is no exception to rethrow: objc_exception_rethrow was called outside any handler");
    rethrow(caller, innermost->library, innermost->exception);
}

// In the GNUstep ABI, `@throw;` throws what the start of its handler returned. In a @catch (...) that need not be an
// object: objc_begin_catch may have returned the exception itself, and __cxa_begin_catch a pointer into it.
static void rethrow_if_caught_as(const HfRegisters *caller, void *value) {
    for (const HfHandler *handler = innermost; handler; handler = handler->outer)
        if (handler->exception == value) rethrow(caller, handler->library, value);
    for (const HfCxxLibrary *library = hf_load_acquire(&hf_cxx_libraries); library; library = library->next) {
        struct _Unwind_Exception *exception = hf_cxx_caught_as(library, value);
        if (exception) rethrow(caller, library, exception);
    }
}

void hf_throw_from(const HfRegisters *caller, id object) {
    rethrow_if_caught_as(caller, object);
    hf_rethrow_if_box(object);
    hf_raise_from(caller, hf_load_acquire(&preprocess)(object));
}

void objc_terminate(void) {
    HfThrown thrown = innermost ? hf_thrown_by(innermost->exception) : (HfThrown){0};
    if (thrown.is_object) hf_report_uncaught(thrown.object);
    hf_fatal("an exception was thrown where it cannot go on, most likely in a clean-up that another exception started");
}
