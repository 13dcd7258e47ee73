#include "inspector/check/dead_class.h"

// The class keeps its function in its extra bytes.
static DeadUse **on_use_of(Class cls) { return (DeadUse **)object_getIndexedIvars((id)cls); }

static void use(id self, ProblemKind kind, const char *selector) {
    DeadUse *on_use = *on_use_of(object_getClass(self));
    on_use(kind, self, selector);
}

static void dead_retain(id self, SEL selector) { use(self, PROBLEM_RETAIN, sel_getName(selector)); }
static void dead_release(id self, SEL selector) { use(self, PROBLEM_OVER_RELEASE, sel_getName(selector)); }

static void dead_allows_weak(id self, SEL selector) {
    (void)selector;
    use(self, PROBLEM_WEAK_TO_DEAD, NULL);
}

// Forwarding passes the receiver and the selector in the same way whatever the message returns.
static void dead_forward(id self, SEL selector, SEL message) {
    (void)selector;
    use(self, PROBLEM_MESSAGE, sel_getName(message));
}

Class dead_class_create(const char *name, DeadUse *on_use) {
    Class cls = objc_allocateClassPair(Nil, name, sizeof on_use);
    if (!cls) fail("cannot make the class of dead objects");
    *on_use_of(cls) = on_use;
    const struct {
        const char *name, *types;
        void (*function)(void);
    } methods[] = {
        {"retain", "@16@0:8", (void (*)(void))dead_retain},
        {"release", "Vv16@0:8", (void (*)(void))dead_release},
        {"autorelease", "@16@0:8", (void (*)(void))dead_release},
        {"allowsWeakReference", "C16@0:8", (void (*)(void))dead_allows_weak},
        {"forwardingTargetForSelector:", "@24@0:8:16", (void (*)(void))dead_forward},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        class_addMethod(cls, sel_registerName(methods[i].name), (IMP)methods[i].function, methods[i].types);
    objc_registerClassPair(cls);
    return cls;
}
