// Asks as a binary that was built with libobjc2's headers does.
// test: flags -DOBJC_LIBOBJC2_REFLECTION=1
#include <objc/runtime.h>

bool libobjc2_conforms(Class cls, Protocol *protocol) { return class_conformsToProtocol(cls, protocol); }

int libobjc2_finds(Class cls, SEL name) {
    return class_respondsToSelector(cls, name) + !!class_getInstanceMethod(cls, name) +
           !!class_getClassMethod(cls, name);
}
