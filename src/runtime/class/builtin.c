#include "class/builtin.h"
#include "base/memory.h"
#include "class/link.h"
#include "class/publish.h"
#include "model/protocol.h"

void hf_builtin_class_create(Class cls, Class meta, const char *name, Class superclass, uint32_t flags) {
    HF_HOLD(HF_CLASS_LOCK);
    hf_store_relaxed(&cls->superclass, superclass);
    hf_class_adopt(cls, meta ? meta : hf_allocate_permanent(sizeof *meta),
                   hf_allocate_permanent(2 * sizeof(HfClassInfo)), name, flags);
    hf_class_link(cls);
    hf_class_publish(cls);
}

// Compiled code names a class differently in each ABI. The names are weak because Object is a natural name for a
// program's own root class, which then takes its place.
#define DEFINE_CLASS(name)                                                                                             \
    static struct objc_class name##_class, name##_meta;                                                                \
    HF_EXPORT __attribute__((weak)) Class name##_reference __asm__("._OBJC_REF_CLASS_" #name) = &name##_class;         \
    HF_EXPORT extern struct objc_class name##_gnustep __asm__("._OBJC_CLASS_" #name)                                   \
        __attribute__((weak, alias(#name "_class")));                                                                  \
    HF_EXPORT extern struct objc_class name##_apple __asm__("OBJC_CLASS_$_" #name)                                     \
        __attribute__((weak, alias(#name "_class")));                                                                  \
    HF_EXPORT extern struct objc_class name##_apple_meta __asm__("OBJC_METACLASS_$_" #name)                            \
        __attribute__((weak, alias(#name "_meta")))

DEFINE_CLASS(Object);
DEFINE_CLASS(Protocol);

static id return_self(id self) { return self; }
static BOOL is_equal(Protocol *self, SEL selector, id other) {
    (void)selector;
    return object_getClass(other) == hf_protocol_class && protocol_isEqual(self, (Protocol *)other);
}

static BOOL conforms_to(Protocol *self, SEL selector, Protocol *other) {
    (void)selector;
    return protocol_conformsToProtocol(self, other);
}

static uintptr_t hash(Protocol *self) { return (uintptr_t)objc_getProtocol(self->name); }

void hf_builtin_classes_start(void) {
    hf_builtin_class_create(&Object_class, &Object_meta, "Object", Nil, 0);
    Object_class.info->gives_up_name = true;

    Class cls = hf_protocol_class = &Protocol_class;
    hf_builtin_class_create(cls, &Protocol_meta, "Protocol", &Object_class, HF_IMMORTAL);
    cls->info->instance_size = cls->info->data_end = sizeof(Protocol);
    HF_ADD_METHOD(cls->isa, "class", return_self, "#16@0:8");
    HF_ADD_METHOD(cls, "class", object_getClass, "#16@0:8");
    HF_ADD_METHOD(cls, "self", return_self, "@16@0:8");
    HF_ADD_METHOD(cls, "retain", return_self, "@16@0:8");
    HF_ADD_METHOD(cls, "release", return_self, "Vv16@0:8");
    HF_ADD_METHOD(cls, "autorelease", return_self, "@16@0:8");
    HF_ADD_METHOD(cls, "name", protocol_getName, "r*16@0:8");
    HF_ADD_METHOD(cls, "hash", hash, "Q16@0:8");
    HF_ADD_METHOD(cls, "isEqual:", is_equal, "c24@0:8@16");
    HF_ADD_METHOD(cls, "conformsTo:", conforms_to, "c24@0:8@16");
}
