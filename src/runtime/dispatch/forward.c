#include "dispatch/forward.h"
#include "model/image.h"
#include "model/object.h"
#include <objc/hooks.h>
#include <objc/message.h>

id (*objc_proxy_lookup)(id receiver, SEL selector);
IMP (*__objc_msg_forward2)(id receiver, SEL selector);
// Never called, as in libobjc2; GNUstep Base assigns to it.
struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL selector);

static void *_Atomic forward_handler, *_Atomic stret_forward_handler;

// Longer than any real chain of proxies.
enum { MOST_HOPS = 10000 };

void objc_setForwardHandler(void *handler, void *structureHandler) {
    hf_store_release(&forward_handler, handler);
    hf_store_release(&stret_forward_handler, structureHandler);
}

bool hf_forward_handler_is_set(void) { return hf_load_relaxed(&forward_handler); }

// A Foundation that installs the proxy hook sends -forwardingTargetForSelector: from it, to its own classes. Any other
// image's hook must not stop that message from being sent.
static bool proxy_hook_speaks_for(Class cls) {
    cls = hf_class_nonmeta(cls);
    while (hf_superclass(cls)) cls = hf_superclass(cls);
    const HfImage *image = cls->info->image;
    return image && hf_image_holds(image, (const void *)objc_proxy_lookup);
}

static id forwarding_target(id receiver, SEL selector) {
    if (objc_proxy_lookup) {
        id target = objc_proxy_lookup(receiver, selector);
        if (target || proxy_hook_speaks_for(hf_class_of(receiver))) return target;
    }
    if (!hf_find_method(hf_class_of(receiver), HF_MESSAGE("forwardingTargetForSelector:"))) return nil;
    return HF_SEND_WITH(id, receiver, "forwardingTargetForSelector:", hf_selector_untyped(selector));
}

__attribute__((noreturn)) static void unrecognized(id receiver, SEL selector) {
    Class cls = hf_class_of(receiver);
    if (hf_find_method(cls, HF_MESSAGE("doesNotRecognizeSelector:")))
        HF_SEND_WITH(void, receiver, "doesNotRecognizeSelector:", hf_selector_untyped(selector));
    hf_fatal("%c[%s %s]: unrecognized selector sent to %s %p", hf_class_sign(cls), hf_class_name(cls),
             sel_getName(selector), hf_class_is(cls, HF_META) ? "class" : "instance", (void *)receiver);
}

static IMP last_resort(const HfMessage *message) {
    IMP imp = (IMP)hf_load_acquire(hf_message_returns_struct(message) ? &stret_forward_handler : &forward_handler);
    if (!imp && __objc_msg_forward2) imp = __objc_msg_forward2(message->receiver, message->selector);
    if (!imp) unrecognized(message->receiver, message->selector);
    return imp;
}

IMP hf_forward(HfMessage *message, bool may_retry) {
    SEL selector = message->selector;
    if (!message->receiver) return (IMP)hf_return_zero;
    for (int hops = 0; hops < MOST_HOPS; hops++, may_retry = true) {
        id target = forwarding_target(message->receiver, selector);
        // The proxy hook answers with the receiver itself after giving it the method.
        bool moved = target != message->receiver;
        if (!target || (!moved && !(may_retry && objc_proxy_lookup))) return last_resort(message);
        message->receiver = target;
        IMP imp = hf_lookup_imp(hf_receiving_class(target, selector), selector);
        if (imp) return imp;
        if (!moved) return last_resort(message);
    }
    hf_fatal("-%s is forwarded in a circle: -[%s forwardingTargetForSelector:] leads back to itself",
             sel_getName(selector), object_getClassName(message->receiver));
}

IMP hf_forward_message(HfMessage *message) { return hf_forward(message, false); }

// objc_msg_lookup cannot know whether its caller will pass the address of a result first, as x86-64 does for large
// structures. The second register tells: it is the selector unless the receiver has been pushed into it.
IMP hf_forward_registers(void **registers) {
    return hf_forward((HfMessage *)(hf_is_selector(registers[1]) ? registers : registers + 1), false);
}
