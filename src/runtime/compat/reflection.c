// The reflection calls that mean one thing in libobjc2 and another on Apple's runtime.
#include "class/ivars.h"

// libobjc2's calls by name pass every ivar by address. The header gives Apple's, which pass it by value, other symbols.
HF_EXPORT Ivar get_by_address(id object, const char *name, void **address) __asm__("object_getInstanceVariable");
HF_EXPORT Ivar set_by_address(id object, const char *name, void *address) __asm__("object_setInstanceVariable");

Ivar get_by_address(id object, const char *name, void **address) {
    Ivar ivar = hf_ivar_named(object, name);
    if (address) *address = ivar ? (char *)object + *ivar->offset : NULL;
    return ivar;
}

Ivar set_by_address(id object, const char *name, void *address) {
    return hf_ivar_set_from(object, hf_ivar_named(object, name), address);
}
