// libobjc2's forms of the reflection calls that mean something else on Apple's runtime. See compat/rule.h.
#define OBJC_LIBOBJC2_REFLECTION 1
#include "class/ivars.h"
#include "class/protocols.h"
#include "dispatch/lookup.h"

// libobjc2 leaves resolvers to the Foundation, which asks them itself, and expects no +initialize from reflection.

Method class_getInstanceMethod(Class cls, SEL name) {
    if (!cls || !name) return NULL;
    return hf_find_method(cls, name);
}

Method class_getClassMethod(Class cls, SEL name) {
    if (!cls || !name) return NULL;
    return hf_find_method(hf_class_is(cls, HF_META) ? cls : cls->isa, name);
}

HF_HOT BOOL class_respondsToSelector(Class cls, SEL name) {
    if (hf_unlikely(!cls || !name)) return NO;
    return hf_find_method(cls, name) != NULL;
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol) {
    for (; cls; cls = hf_superclass(cls))
        if (hf_class_declares_protocol(cls, protocol)) return YES;
    return NO;
}

// These pass every ivar by address.

Ivar object_getInstanceVariable(id object, const char *name, void **outValue) {
    Ivar ivar = hf_ivar_named(object, name);
    if (outValue) *outValue = ivar ? (char *)object + *ivar->offset : NULL;
    return ivar;
}

Ivar object_setInstanceVariable(id object, const char *name, void *value) {
    return hf_ivar_set_from(object, hf_ivar_named(object, name), value);
}
