#include "exception/match.h"
#include "exception/cxx_exception.h"
#include "model/object.h"
#include <objc/objc-exception.h>

static const char any_object[] = "@id";

static int is_kind_of(Class wanted, id object) {
    Class cls = hf_class_of(object);
    while (cls && cls != wanted) cls = hf_superclass(cls);
    return cls != Nil;
}

static _Atomic objc_exception_matcher chosen_matcher = is_kind_of;

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher) {
    return atomic_exchange(&chosen_matcher, matcher ? matcher : is_kind_of);
}

HfThrown hf_thrown_object(id object) { return (HfThrown){true, object, hf_class_of(object)}; }

bool hf_name_catches(const char *name, const HfThrown *thrown) {
    if (*name == *any_object) return thrown->is_object;
    objc_exception_matcher matcher = hf_load_acquire(&chosen_matcher);
    if (matcher != is_kind_of && thrown->object) {
        Class cls = hf_class_named(name);
        return cls && matcher(cls, thrown->object);
    }
    for (Class cls = thrown->cls; cls; cls = hf_superclass(cls))
        if (!hf_class_is(cls, HF_META) && strcmp(hf_class_name(cls), name) == 0) return true;
    return false;
}

// Serves as libstdc++'s __do_catch and as libc++abi's can_catch. `*caught` becomes the result of __cxa_begin_catch.
static bool type_catches(const HfTypeInfo *type, const HfTypeInfo *thrown_type, void **caught) {
    HfThrown thrown = hf_cxx_offered(thrown_type, *caught);
    if (!hf_name_catches(type->name, &thrown)) return false;
    *caught = thrown.object;
    return true;
}

static bool never(void) { return false; }

// Both libraries have the method that matters in the same place: after two destructors and two questions. Compiled
// types point at the first destructor.
enum { FIRST_METHOD = 2, CATCH_METHOD = 4, TABLE_SIZE = 8 };
#define METHOD_TABLE {NULL, NULL, never, never, never, never, type_catches, never}

HF_EXPORT const void *const objc_ehtype_vtable[TABLE_SIZE] = METHOD_TABLE;
HF_EXPORT const void *const _ZTVN7gnustep7libobjc22__objc_class_type_infoE[TABLE_SIZE] = METHOD_TABLE;

HF_EXPORT const HfTypeInfo __objc_id_type_info = {objc_ehtype_vtable + FIRST_METHOD, any_object};
HF_EXPORT const struct {
    HfTypeInfo type;
    Class cls;
} OBJC_EHTYPE_id = {{objc_ehtype_vtable + FIRST_METHOD, any_object}, Nil};

const char *hf_type_info_name(const HfTypeInfo *type) {
    return type->methods[CATCH_METHOD] == (const void *)type_catches ? type->name : NULL;
}
