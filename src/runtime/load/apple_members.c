#include "load/apple_members.h"
#include "base/memory.h"
#include "model/protocol.h"

struct HfAppleProtocol {
    Class isa;
    const char *name;
    const HfAppleProtocols *protocols;
    const HfAppleMethods *methods[2][2]; // [optional][of the class]
    const HfAppleProperties *properties;
    uint32_t size, flags;
    const char *const *extended_types; // for the methods of all four lists, in order
    const char *demangled_name;
    const HfAppleProperties *class_properties;
};

// Apple's methods have a name and types where the runtime's have a selector. The records are made in runs, which the
// selector table treats like an image's section, so no name is hashed until it is used.
enum { SELECTORS_PER_RUN = 1024 };
static struct objc_selector *unpublished, *next_selector, *run_end;

void hf_apple_selectors_publish(void) {
    if (unpublished != next_selector) hf_selectors_add(unpublished, next_selector);
    unpublished = next_selector;
}

static SEL make_selector(const char *name, const char *types) {
    if (next_selector == run_end) {
        hf_apple_selectors_publish();
        unpublished = next_selector = hf_allocate_permanent(SELECTORS_PER_RUN * sizeof *next_selector);
        run_end = next_selector + SELECTORS_PER_RUN;
    }
    atomic_init(&next_selector->name, name);
    next_selector->types = types;
    return next_selector++;
}

HfMethodList *hf_apple_methods(const HfAppleMethods *from) {
    if (!from) return NULL;
    HfMethodList *list = hf_allocate_permanent(sizeof *list + from->count * sizeof *list->methods);
    for (uint32_t index = 0; index < from->count; index++) {
        Method method = &list->methods[list->count++];
        atomic_init(&method->imp, from->methods[index].imp);
        method->selector = make_selector(from->methods[index].name, from->methods[index].types);
        method->extended_types = from->methods[index].types;
    }
    return list;
}

HfIvarList *hf_apple_ivars(const HfAppleIvars *from) {
    if (!from) return NULL;
    HfIvarList *list = hf_allocate_permanent(sizeof *list + from->count * sizeof *list->ivars);
    for (uint32_t index = 0; index < from->count; index++) {
        __typeof__(&from->ivars[0]) ivar = &from->ivars[index];
        list->ivars[list->count++] = (struct objc_ivar){ivar->name, ivar->type, ivar->offset, ivar->size,
                                                        .log2_alignment = ivar->log2_alignment & 0x3FU};
    }
    return list;
}

typedef enum { ALL, REQUIRED, OPTIONAL } Need;

// A protocol has one list for both kinds. From clang 19 on, an attribute marks the optional ones.
static HfPropertyList *convert_properties(const HfAppleProperties *from, Need need) {
    if (!from) return NULL;
    HfPropertyList *list = hf_allocate_permanent(sizeof *list + from->count * sizeof *list->properties);
    for (uint32_t index = 0; index < from->count; index++) {
        const char *attributes = from->properties[index].attributes;
        if (need != ALL && (need == OPTIONAL) != (strstr(attributes, ",?") != NULL)) continue;
        list->properties[list->count].name = from->properties[index].name;
        atomic_init(&list->properties[list->count++].attributes, attributes);
    }
    return list;
}

HfPropertyList *hf_apple_properties(const HfAppleProperties *from) { return convert_properties(from, ALL); }

HfProtocolList *hf_apple_protocols(const HfAppleProtocols *from) {
    if (!from) return NULL;
    HfProtocolList *list = hf_allocate_permanent(sizeof *list + from->count * sizeof(Protocol *));
    for (; list->count < from->count; list->count++)
        list->protocols[list->count] = hf_apple_protocol(from->protocols[list->count]);
    return list;
}

static HfProtocolMethodList *convert_descriptions(const HfAppleMethods *from, const char *const **extended_types) {
    if (!from) return NULL;
    HfProtocolMethodList *list = hf_allocate_permanent(sizeof *list + from->count * sizeof *list->methods);
    for (uint32_t index = 0; index < from->count; index++) {
        SEL selector = make_selector(from->methods[index].name, from->methods[index].types);
        list->methods[list->count++] =
            (HfProtocolMethod){selector, *extended_types ? *(*extended_types)++ : selector->types};
    }
    return list;
}

Protocol *hf_apple_protocol(const HfAppleProtocol *from) {
    Protocol *protocol = hf_protocol_named(from->name);
    if (protocol) return protocol;
    protocol = hf_allocate_permanent(sizeof *protocol);
    protocol->name = from->name;
    protocol->protocols = hf_apple_protocols(from->protocols);
    const char *const *extended_types = from->extended_types;
    for (size_t optional = 0; optional < 2; optional++) {
        for (size_t of_class = 0; of_class < 2; of_class++) {
            protocol->methods[optional][of_class] =
                convert_descriptions(from->methods[optional][of_class], &extended_types);
            protocol->properties[of_class][optional] = convert_properties(
                of_class ? from->class_properties : from->properties, optional ? OPTIONAL : REQUIRED);
        }
    }
    return hf_protocol_register(protocol);
}
