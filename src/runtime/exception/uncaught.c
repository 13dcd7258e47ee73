#include "base/thread.h"
#include "dispatch/lookup.h"
#include "exception/exception.h"
#include "model/object.h"
#include <objc/hooks.h>
#include <objc/objc-exception.h>

void (*_objc_unexpected_exception)(id exception);
static _Atomic objc_uncaught_exception_handler uncaught_handler;

objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler) {
    return atomic_exchange(&uncaught_handler, handler);
}

// Null if the object has no such method.
static void *ask(id object, SEL selector) {
    if (!class_respondsToSelector(hf_class_of(object), selector)) return NULL;
    return (void *)hf_send(object, selector);
}

static const char *run_handlers_and_describe(id object) {
    objc_uncaught_exception_handler handler = hf_load_acquire(&uncaught_handler);
    if (handler) handler(object);
    if (_objc_unexpected_exception) _objc_unexpected_exception(object);
    id text = ask(object, HF_MESSAGE("debugDescription"));
    if (!text) text = ask(object, HF_MESSAGE("description"));
    return ask(text, HF_MESSAGE("UTF8String"));
}

void hf_report_uncaught(id object) {
    // A thread comes back here if the handlers or -description throw in their turn, and by way of std::terminate.
    static _Atomic HfThreadId started_on, finished_on;
    HfThreadId thread = hf_thread_id();
    if (hf_load_relaxed(&finished_on) == thread) return;
    bool is_first = atomic_exchange(&started_on, thread) != thread;
    const char *description = is_first ? run_handlers_and_describe(object) : NULL;
    hf_store_relaxed(&finished_on, thread);
    if (!object)
        hf_warn("uncaught exception: nil was thrown");
    else
        hf_warn("uncaught exception of class %s (%p)%s%s", object_getClassName(object), (void *)object,
                description ? ": " : "", description ? description : "");
}
