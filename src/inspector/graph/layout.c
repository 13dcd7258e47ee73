#include "inspector/graph/layout.h"

#include <stdlib.h>
#include <string.h>

static const char arrays[] = "GSArray GSInlineArray GSMutableArray";

// These zero a slot when they give up its object.
static const char tables[] = "GSDictionary GSMutableDictionary GSCachedDictionary GSSet GSMutableSet GSCountedSet";

// Base has no ARC and no properties to say that it does not retain these.
static const char unretained_ivars[] = "GSNonretainedObjectValue.data GSPointerValue.data";

// The exceptions to the convention that a delegate is not retained.
static const char delegate_owners[] = "NSURLSession NSURLSessionTask NSSpellServer";

bool descends_from(const Layout *layout, const char *class_name) {
    while (layout && strcmp(layout->class_name, class_name) != 0) layout = layout->superclass;
    return layout;
}

// The name of a root class would say nothing.
static const char *public_name_of(const Layout *layout) {
    const Layout *shown = layout;
    while (shown && is_private_class(shown->class_name, shown->origin)) shown = shown->superclass;
    return shown && shown->superclass ? shown->class_name : layout->class_name;
}

static Borrower borrower_of(const Layout *layout) {
    if (layout->origin != ORIGIN_LIBRARY) return BORROWER_NONE;
    if (descends_from(layout, "NSData") || descends_from(layout, "GSValue")) return BORROWER_BYTES;
    if (is_among(layout->class_name, "NSConcreteHashTable NSConcretePointerArray")) return BORROWER_POINTERS;
    if (descends_from(layout, "NSConcreteMapTable")) return BORROWER_MAP;
    bool has_tables = is_among(layout->class_name, "HfCallbackArray HfCallbackDictionary HfCallbackSet") ||
                      descends_from(layout, "NSNotificationCenter") || descends_from(layout, "OS_dispatch_queue");
    return has_tables ? BORROWER_TABLES : BORROWER_NONE;
}

Layout *layout_create(uintptr_t address, const char *class_name, Origin origin, const Layout *superclass) {
    Layout *layout = allocated(malloc(sizeof *layout));
    *layout = (Layout){.superclass = superclass, .address = address, .class_name = class_name, .origin = origin};
    layout->is_block = strcmp(class_name, "_NSConcreteMallocBlock") == 0;
    layout->name = layout->is_block ? "block" : public_name_of(layout);
    layout->is_array = is_among(class_name, arrays);
    layout->is_collection = layout->is_array || is_among(class_name, tables);
    layout->is_string = is_among(layout->name, "NSString NSMutableString");
    layout->is_invocation = descends_from(layout, "NSInvocation");
    layout->is_timer = descends_from(layout, "NSTimer");
    layout->is_run_loop_mode = descends_from(layout, "GSRunLoopCtxt");
    layout->is_dispatch_source = descends_from(layout, "OS_dispatch_source");
    layout->has_second_count = descends_from(layout, "OS_dispatch_queue") || descends_from(layout, "OS_dispatch_group");
    layout->borrower = borrower_of(layout);
    return layout;
}

// The value of an attribute other than the type, which comes first; null if the property lacks it.
static const char *attribute_value(const char *attributes, char name) {
    const char *found = strstr(attributes, (char[]){',', name, '\0'});
    return found ? found + 2 : NULL;
}

// Without ARC, only a property can say that an ivar is not retained. Nothing proves that one is.
static bool backs_assign_property(const Words *properties, const char *ivar) {
    for (size_t i = 0; i < properties->count; i++) {
        const char *attributes = properties->items[i];
        const char *backing = attribute_value(attributes, 'V');
        if (!backing || strcspn(backing, ",") != strlen(ivar) || !starts_with(backing, ivar)) continue;
        bool may_retain =
            attribute_value(attributes, '&') || attribute_value(attributes, 'C') || attribute_value(attributes, 'R');
        return !may_retain;
    }
    return false;
}

static bool is_known_unretained(const Layout *layout, const IvarFacts *ivar) {
    if (layout->origin == ORIGIN_LIBRARY && is_among(ivar->name, "_delegate _dataSource"))
        return ivar->ownership == OWNERSHIP_UNKNOWN && !is_among(layout->class_name, delegate_owners);
    char *full_name = format("%s.%s", layout->class_name, ivar->name);
    bool is_listed = is_among(full_name, unretained_ivars);
    free(full_name);
    return is_listed;
}

static Hold hold_of(const Layout *layout, const IvarFacts *ivar, const Words *properties) {
    bool is_object = ivar->type && *ivar->type == '@';
    // One ownership cannot describe the members of a structure.
    if (ivar->type && !is_object && strchr(ivar->type, '{')) return HOLD_POSSIBLE;
    if (is_known_unretained(layout, ivar)) return HOLD_BORROWED;
    if (ivar->ownership == OWNERSHIP_STRONG) return HOLD_STRONG;
    if (ivar->ownership == OWNERSHIP_NONE) return HOLD_NONE;
    return is_object && backs_assign_property(properties, ivar->name) ? HOLD_NONE : HOLD_POSSIBLE;
}

void layout_add_ivar(Layout *layout, const IvarFacts *ivar, const Words *properties) {
    Field field = {ivar->offset, ivar->offset + ivar->size, ivar->name, hold_of(layout, ivar, properties)};
    layout->fields = grow(layout->fields, layout->count, sizeof field);
    layout->fields[layout->count++] = field;
}

const Field *field_at(const Layout *layout, size_t offset) {
    for (; layout; layout = layout->superclass)
        for (size_t i = 0; i < layout->count; i++)
            if (layout->fields[i].start <= offset && offset < layout->fields[i].end) return &layout->fields[i];
    return NULL;
}

const Field *field_named(const Layout *layout, const char *name) {
    for (; layout; layout = layout->superclass)
        for (size_t i = 0; i < layout->count; i++)
            if (strcmp(layout->fields[i].name, name) == 0) return &layout->fields[i];
    return NULL;
}
