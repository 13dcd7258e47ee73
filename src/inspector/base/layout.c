#include "inspector/base/layout.h"

#include "inspector/base/map.h"

#include <stdlib.h>
#include <string.h>

enum { OWNERSHIP_UNKNOWN, OWNERSHIP_STRONG };

// These zero a slot when they give up its object.
static const char collections[] = "GSArray GSInlineArray GSMutableArray GSDictionary GSMutableDictionary "
                                  "GSCachedDictionary GSSet GSMutableSet GSCountedSet";

// Base has no ARC and no properties to say that it does not retain these.
static const char unretained_ivars[] =
    "GSNonretainedObjectValue.data GSPointerValue.data GSInputStream._delegate GSOutputStream._delegate "
    "NSCache._delegate NSKeyedArchiver._delegate NSKeyedUnarchiver._delegate NSNetService._delegate "
    "NSNetServiceBrowser._delegate NSPort._delegate";

static bool has_attribute(objc_property_t property, const char *name) {
    return property_copyAttributeValue(property, name) != NULL;
}

// Without ARC, only a property can say that an ivar is not retained. Nothing vouches that one is.
static bool backs_assign_property(objc_property_t *properties, unsigned count, const char *ivar) {
    for (unsigned i = 0; i < count; i++) {
        const char *backing = property_copyAttributeValue(properties[i], "V");
        if (backing && strcmp(backing, ivar) == 0)
            return !has_attribute(properties[i], "&") && !has_attribute(properties[i], "C") &&
                   !has_attribute(properties[i], "R");
    }
    return false;
}

// Only a process's last report asks for layouts, so the runtime's copies are not freed.
static void add_fields(Layout *layout, Class cls) {
    unsigned ivar_count, property_count;
    Ivar *ivars = class_copyIvarList(cls, &ivar_count);
    objc_property_t *properties = class_copyPropertyList(cls, &property_count);
    for (unsigned i = 0; i < ivar_count; i++) {
        Field field = {.start = (size_t)ivar_getOffset(ivars[i]), .name = ivar_getName(ivars[i])};
        field.end = field.start + runtime->ivar_size(ivars[i]);
        unsigned ownership = runtime->ivar_ownership(ivars[i]);
        const char *type = ivar_getTypeEncoding(ivars[i]);
        bool is_object = type && *type == '@';
        if (ownership == OWNERSHIP_STRONG)
            field.hold = HOLD_STRONG;
        else if (ownership == OWNERSHIP_UNKNOWN &&
                 !(is_object && backs_assign_property(properties, property_count, field.name)))
            field.hold = HOLD_POSSIBLE;
        if (is_among(format("%s.%s", class_getName(cls), field.name), unretained_ivars)) field.hold = HOLD_BORROWED;
        // One ownership cannot describe the members of a structure.
        if (type && !is_object && strchr(type, '{')) field.hold = HOLD_POSSIBLE;
        layout->fields = grow(layout->fields, layout->count, sizeof field);
        layout->fields[layout->count++] = field;
    }
}

const Layout *layout_of(Class cls) {
    static Map known;
    void **slot = map_slot(&known, (uintptr_t)cls);
    if (*slot) return *slot;
    Layout *layout = allocated(calloc(1, sizeof *layout));
    layout->name = public_name(cls);
    layout->is_collection = is_among(class_getName(cls), collections);
    for (Class each = cls; each; each = class_getSuperclass(each)) add_fields(layout, each);
    for (Class each = cls; each; each = class_getSuperclass(each))
        layout->is_invocation |= strcmp(class_getName(each), "NSInvocation") == 0;
    return *slot = layout;
}

const Field *field_at(const Layout *layout, size_t offset) {
    for (const Field *field = layout->fields; field < layout->fields + layout->count; field++)
        if (field->start <= offset && offset < field->end) return field;
    return NULL;
}

const Field *field_named(const Layout *layout, const char *name) {
    for (const Field *field = layout->fields; field < layout->fields + layout->count; field++)
        if (strcmp(field->name, name) == 0) return field;
    return NULL;
}
