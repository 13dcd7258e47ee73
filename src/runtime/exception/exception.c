#include "exception/exception.h"
#include "base/memory.h"
#include "exception/cxx_exception.h"
#include "model/object.h"
#include <objc/objc-arc.h>
#include <stdlib.h>

void hf_release_thrown(id object) {
    // libobjc2 does not retain what is thrown, so a handler written for it may have sent -dealloc itself.
    if (hf_class_of(object) != &hf_freed_class) objc_release(object);
}

static void destroy(_Unwind_Reason_Code reason, struct _Unwind_Exception *unwind) {
    (void)reason;
    HfException *exception = (HfException *)unwind;
    id object = exception->retained ? exception->object : nil;
    free(exception);
    hf_release_thrown(object);
}

HfException *hf_exception_create(id object, bool retained) {
    HfException *exception = hf_allocate_uncleared(sizeof *exception);
    exception->unwind = (struct _Unwind_Exception){.exception_class = HF_EXCEPTION_KIND, .exception_cleanup = destroy};
    exception->object = object;
    exception->retained = retained;
    exception->handler.frame.top = 0; // unknown
    exception->cleanups_left = 0;
    return exception;
}

HfThrown hf_thrown_by(struct _Unwind_Exception *exception) {
    if (hf_own_exception(exception)) return hf_thrown_object(hf_own_exception(exception)->object);
    return hf_is_cxx(exception) ? hf_cxx_thrown(exception) : (HfThrown){0};
}

HfLanding *hf_destination_of(struct _Unwind_Exception *exception) {
    if (hf_own_exception(exception)) return &hf_own_exception(exception)->destination;
    return hf_is_cxx(exception) ? hf_cxx_destination(exception) : NULL;
}
