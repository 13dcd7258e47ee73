// Reflection on protocols, and making new ones. A registered protocol never changes, so reading one takes no lock.
#include "class/protocols.h"
#include "base/memory.h"
#include "class/methods.h"
#include "class/properties.h"
#include "model/protocol.h"
#include <stdlib.h>

void hf_class_push_protocols(Class cls, HfProtocolList *list) {
    if (!list) return;
    hf_protocol_list_register(list);
    list->next = hf_load_relaxed(&cls->info->protocols);
    hf_store_release(&cls->info->protocols, list);
}

HfProtocolList *hf_protocol_list_of(Protocol *protocol) {
    HfProtocolList *list = hf_allocate(sizeof *list + sizeof(Protocol *));
    list->count = 1;
    list->protocols[0] = protocol;
    return list;
}

static bool is_same(const Protocol *a, const Protocol *b) { return a == b || hf_same_text(a->name, b->name); }

static bool any_conforms(const HfProtocolList *list, const Protocol *wanted) {
    for (; list; list = list->next)
        for (size_t index = 0; index < list->count; index++)
            if (is_same(list->protocols[index], wanted) || any_conforms(list->protocols[index]->protocols, wanted))
                return true;
    return false;
}

static Protocol **copy_list(const HfProtocolList *list, unsigned *out_count) {
    HfVector protocols = {0};
    for (; list; list = list->next)
        for (size_t index = 0; index < list->count; index++) hf_vector_append(&protocols, list->protocols[index]);
    return (Protocol **)hf_vector_finish(&protocols, out_count);
}

// A metaclass answers for its class.
static const HfProtocolList *adopted_by(Class cls) {
    return cls ? hf_load_acquire(&hf_class_nonmeta(cls)->info->protocols) : NULL;
}

bool hf_class_declares_protocol(Class cls, const Protocol *protocol) {
    return protocol && any_conforms(adopted_by(cls), protocol);
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol) { return hf_class_declares_protocol(cls, protocol); }

Protocol **class_copyProtocolList(Class cls, unsigned *outCount) { return copy_list(adopted_by(cls), outCount); }

BOOL class_addProtocol(Class cls, Protocol *protocol) {
    if (!cls || !protocol) return NO;
    HF_HOLD(HF_CLASS_LOCK);
    if (any_conforms(adopted_by(cls), protocol)) return NO;
    hf_class_push_protocols(hf_class_nonmeta(cls), hf_protocol_list_of(protocol));
    return YES;
}

Protocol *objc_getProtocol(const char *name) { return hf_protocol_named(name); }
Protocol **objc_copyProtocolList(unsigned *outCount) { return hf_protocols_copy(outCount); }

const char *protocol_getName(Protocol *protocol) { return protocol ? protocol->name : "nil"; }
BOOL protocol_isEqual(Protocol *first, Protocol *second) {
    return first && second ? is_same(first, second) : first == second;
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other) {
    return protocol && other && (is_same(protocol, other) || any_conforms(protocol->protocols, other));
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned *outCount) {
    return copy_list(protocol ? protocol->protocols : NULL, outCount);
}

// A method or property that is being looked for, in a protocol and then in those that it adopts.
typedef struct Query {
    void *(*find_own)(const Protocol *protocol, const struct Query *query);
    const char *name;
    bool optional, of_class;
} Query;

static void *search(const Protocol *protocol, const Query *query) {
    if (!protocol || !query->name) return NULL;
    void *found = query->find_own(protocol, query);
    for (const HfProtocolList *list = protocol->protocols; list && !found; list = list->next)
        for (size_t index = 0; index < list->count && !found; index++) found = search(list->protocols[index], query);
    return found;
}

static void *find_own_method(const Protocol *protocol, const Query *query) {
    HfProtocolMethodList *list = protocol->methods[query->optional][query->of_class];
    for (int32_t index = 0; list && index < list->count; index++)
        if (hf_selector_is_named(list->methods[index].selector, query->name)) return &list->methods[index];
    return NULL;
}

static void *find_own_property(const Protocol *protocol, const Query *query) {
    return hf_properties_find(protocol->properties[query->of_class][query->optional], query->name);
}

static const HfProtocolMethod *find_method(const Protocol *protocol, SEL name, bool required, bool of_instance) {
    return search(protocol, &(Query){find_own_method, name ? hf_selector_key(name) : NULL, !required, !of_instance});
}

// Inlined, because the selector depends on who asks.
HF_INLINE struct objc_method_description describe(const HfProtocolMethod *method) {
    if (!method) return (struct objc_method_description){0};
    return (struct objc_method_description){hf_selector_for_reflection(method->selector),
                                            (char *)method->selector->types};
}

struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL name, BOOL isRequired,
                                                             BOOL isInstance) {
    return describe(find_method(protocol, name, isRequired, isInstance));
}

const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL isRequired, BOOL isInstance) {
    const HfProtocolMethod *method = find_method(protocol, name, isRequired, isInstance);
    return method ? method->extended_types : NULL;
}

struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol, BOOL isRequired, BOOL isInstance,
                                                                   unsigned *outCount) {
    const HfProtocolMethodList *list = protocol ? protocol->methods[!isRequired][!isInstance] : NULL;
    size_t count = list ? (size_t)list->count : 0;
    if (outCount) *outCount = (unsigned)count;
    if (!count) return NULL;
    struct objc_method_description *descriptions = hf_allocate_uncleared((count + 1) * sizeof *descriptions);
    for (size_t index = 0; index <= count; index++)
        descriptions[index] = describe(index < count ? &list->methods[index] : NULL);
    return descriptions;
}

objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL isRequired, BOOL isInstance) {
    return search(protocol, &(Query){find_own_property, name, !isRequired, !isInstance});
}

objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned *outCount, BOOL isRequired, BOOL isInstance) {
    return hf_properties_copy(protocol ? protocol->properties[!isInstance][!isRequired] : NULL, outCount);
}

objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned *outCount) {
    return protocol_copyPropertyList2(protocol, outCount, YES, YES);
}

// Making protocols.

Protocol *objc_allocateProtocol(const char *name) {
    if (!name || hf_protocol_named(name)) return NULL;
    Protocol *protocol = hf_allocate_permanent(sizeof *protocol);
    protocol->isa = hf_protocol_class;
    protocol->name = hf_lasting_text(name);
    return protocol;
}

static bool is_under_construction(Protocol *protocol, const char *function) {
    if (!protocol) return false;
    if (!hf_protocol_named(protocol->name)) return true;
    hf_warn("%s did nothing, because protocol %s is already registered", function, protocol->name);
    return false;
}

void objc_registerProtocol(Protocol *protocol) {
    if (!is_under_construction(protocol, __func__)) return;
    HF_HOLD(HF_CLASS_LOCK);
    hf_protocol_register(protocol);
}

void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types, BOOL isRequired, BOOL isInstance) {
    if (!name || !is_under_construction(protocol, __func__)) return;
    HfProtocolMethodList **list = &protocol->methods[!isRequired][!isInstance];
    size_t count = *list ? (size_t)(*list)->count : 0;
    *list = hf_reallocate(*list, sizeof **list + (count + 1) * sizeof(HfProtocolMethod));
    SEL selector = hf_method_selector(name, types);
    (*list)->methods[count] = (HfProtocolMethod){selector, selector->types};
    (*list)->count = (int32_t)count + 1;
}

void protocol_addProperty(Protocol *protocol, const char *name, const objc_property_attribute_t *attributes,
                          unsigned attributeCount, BOOL isRequired, BOOL isInstance) {
    if (!name || !is_under_construction(protocol, __func__)) return;
    HfPropertyList **link = &protocol->properties[!isInstance][!isRequired];
    while (*link) link = &(*link)->next;
    *link = hf_property_list_of(name, hf_lasting_attributes(attributes, attributeCount));
}

void protocol_addProtocol(Protocol *protocol, Protocol *addition) {
    if (!addition || !is_under_construction(protocol, __func__)) return;
    if (!hf_protocol_named(addition->name)) {
        hf_warn("protocol %s cannot adopt %s before that is registered", protocol->name, addition->name);
        return;
    }
    HfProtocolList **link = &protocol->protocols;
    while (*link) link = &(*link)->next;
    *link = hf_protocol_list_of(addition);
}
