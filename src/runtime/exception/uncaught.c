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

void hf_report_uncaught(id object) {
    // The handlers and -description may throw in their turn.
    static HF_THREAD_LOCAL bool reporting;
    const char *description = NULL;
    if (!reporting) {
        reporting = true;
        objc_uncaught_exception_handler handler = hf_load_acquire(&uncaught_handler);
        if (handler) handler(object);
        if (_objc_unexpected_exception) _objc_unexpected_exception(object);
        id text = ask(object, HF_MESSAGE("debugDescription"));
        description = ask(text ? text : ask(object, HF_MESSAGE("description")), HF_MESSAGE("UTF8String"));
    }
    if (!object)
        hf_warn("uncaught exception: nil was thrown");
    else
        hf_warn("uncaught exception of class %s (%p)%s%s", object_getClassName(object), (void *)object,
                description ? ": " : "", description ? description : "");
}
