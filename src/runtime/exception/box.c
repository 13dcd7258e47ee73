#include "exception/box.h"
#include "dispatch/lookup.h"
#include "exception/cxx_exception.h"
#include "model/object.h"
#include <objc/hooks.h>

Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

// A box has an association under this key: the C++ library that threw what it holds, or else the key itself. The
// library counts the exceptions in flight, and has no call by which to learn that a box holds one. So the count, which
// the Itanium C++ ABI specifies, is corrected here.
static char box_key;

static void count_in_flight(const void *origin, int change) {
    if (origin != &box_key) ((const HfCxxLibrary *)origin)->symbols.thread()->uncaught += (unsigned)change;
}

Class hf_box_class(const struct _Unwind_Exception *foreign) {
    if (!_objc_class_for_boxing_foreign_exception) return Nil;
    return _objc_class_for_boxing_foreign_exception((int64_t)foreign->exception_class);
}

struct _Unwind_Exception *hf_box(Class cls, struct _Unwind_Exception *foreign) {
    HfCxxLibrary *library = hf_cxx_library_that_threw(foreign);
    void *origin = library ? (void *)library : &box_key;
    count_in_flight(origin, -1);
    id box = HF_SEND_WITH(id, (id)cls, "exceptionWithForeignException:", foreign);
    if (box) objc_setAssociatedObject(box, &box_key, origin, OBJC_ASSOCIATION_ASSIGN);
    return &hf_exception_create(box, false)->unwind;
}

void hf_rethrow_if_box(id object) {
    if (!_objc_class_for_boxing_foreign_exception || !hf_in_memory(object)) return;
    const void *origin = objc_getAssociatedObject(object, &box_key);
    SEL rethrow = HF_MESSAGE("rethrow");
    if (!origin || !class_respondsToSelector(hf_isa(object), rethrow)) return;
    count_in_flight(origin, 1);
    hf_send(object, rethrow);
    count_in_flight(origin, -1); // it declined, and is thrown like any other object
}
