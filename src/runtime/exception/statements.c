// The calls that @throw, @catch and @finally compile to. They come here through registers_*.S.
#include "base/error.h"
#include "base/memory.h"
#include "exception/box.h"
#include "exception/cxx_exception.h"
#include "exception/forced.h"
#include "exception/raise.h"
#include <objc/objc-exception.h>
#include <stdlib.h>

static id unchanged(id object) { return object; }
static _Atomic objc_exception_preprocessor preprocess = unchanged;

objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor preprocessor) {
    return atomic_exchange(&preprocess, preprocessor ? preprocessor : unchanged);
}

// Handlers

static id begin_own_catch(const HfRegisters *caller, HfException *exception) {
    HfHandler *handler = &exception->handler;
    HfFrameSpan frame = handler->frame.top ? handler->frame : hf_frame_span(caller);
    *handler = (HfHandler){.frame = frame, .exception = &exception->unwind, .owner = true, .embedded = true};
    hf_handler_add(handler);
    return exception->object;
}

// A foreign exception may be rethrown and caught again inside its handler. The outermost handler owns it.
static void choose_owner(HfHandler *newest) {
    HfHandler *owner = newest;
    for (HfHandler *handler = newest->older; handler; handler = handler->older)
        if (handler->exception == newest->exception) owner = handler;
    owner->owner = true;
}

id hf_begin_catch_from(const HfRegisters *caller, void *exception) {
    if (hf_own_exception(exception)) return begin_own_catch(caller, exception);

    HfHandler *handler = hf_allocate(sizeof *handler);
    handler->frame = hf_frame_span(caller);
    handler->forced = hf_is_forced_proxy(exception);
    if (handler->forced) exception = hf_forced_proxy_unwrap(exception);
    handler->exception = exception;
    handler->library = hf_cxx_library_that_threw(exception);
    hf_handler_add(handler);
    if (handler->library)
        handler->library->symbols.begin_catch(exception);
    else
        choose_owner(handler);
    HfThrown thrown = hf_thrown_by(exception);
    return thrown.is_object ? thrown.object : exception;
}

__attribute__((noreturn)) static void resume_foreign(struct _Unwind_Exception *exception) {
    for (HfHandler *handler = hf_newest_handler; handler; handler = handler->older)
        if (handler->exception == exception) handler->owner = false;
    hf_resume(exception);
}

void hf_end_catch_from(uintptr_t stack_pointer) {
    HfHandler *removed = hf_handler_remove(stack_pointer);
    if (!removed) hf_fatal("objc_end_catch was called outside any handler");
    const HfHandler handler = *removed;
    if (!handler.embedded) free(removed);
    if (handler.library) hf_cxx_end_catch(handler.library, handler.exception);
    if (!handler.owner) return;
    if (handler.forced) resume_foreign(handler.exception);
    _Unwind_DeleteException(handler.exception);
}

// Throwing

__attribute__((noreturn)) static void rethrow(const HfRegisters *caller, const HfCxxLibrary *library,
                                              struct _Unwind_Exception *exception) {
    HfThrown thrown = hf_thrown_by(exception);
    if (thrown.is_object) hf_raise_from(caller, thrown.object);
    if (library) hf_cxx_rethrow(library, exception);
    resume_foreign(exception);
}

// The GNUstep ABI also passes the exception, which is always that of the innermost handler.
void hf_rethrow_from(const HfRegisters *caller) {
    const HfHandler *handler = hf_handler_around(caller->values[HF_SP]);
    if (!handler) hf_fatal("there is no exception to rethrow: objc_exception_rethrow was called outside any handler");
    rethrow(caller, handler->library, handler->exception);
}

// In the GNUstep ABI, `@throw;` throws what the start of its handler returned. In a @catch (...) that need not be an
// object: objc_begin_catch may have returned the exception itself, and __cxa_begin_catch a pointer into it.
static void rethrow_if_caught_as(const HfRegisters *caller, void *value) {
    for (const HfHandler *handler = hf_newest_handler; handler; handler = handler->older)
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

void hf_terminate_from(const HfRegisters *caller) {
    const HfHandler *handler = hf_handler_around(caller->values[HF_SP]);
    HfThrown thrown = handler ? hf_thrown_by(handler->exception) : (HfThrown){0};
    if (thrown.is_object) hf_report_uncaught(thrown.object);
    hf_warn("an exception was thrown where it cannot go on, most likely in a clean-up that another exception started");
    const HfCxxLibrary *library = hf_cxx_library_at((const void *)caller->values[HF_PC]);
    if (library) library->symbols.terminate();
    abort();
}
