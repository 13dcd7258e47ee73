// The subclass that gives an entity's objects their accessors. As on a Mac, -class hides it.
#import "internal.h"

#import <objc/runtime.h>

static const char modelled_keys_key;

// The methods outlive the model, and serve every model with a like entity, so they find a property by its name.
static id property_of(NSManagedObject *object, NSString *key) { return object.entity.propertiesByName[key]; }

BOOL hf_has_own_method(Class base, SEL selector) {
    return class_getInstanceMethod(base, selector) != class_getInstanceMethod(NSManagedObject.class, selector);
}

static void add_method(Class cls, NSString *name, NSString *types, id block) {
    SEL selector = NSSelectorFromString(name);
    if (hf_has_own_method(class_getSuperclass(cls), selector)) return;
    class_addMethod(cls, selector, imp_implementationWithBlock(block), types.UTF8String);
}

static NSString *declared_attribute(Class cls, NSString *key, const char *attribute) {
    objc_property_t property = class_getProperty(cls, key.UTF8String);
    char *value = property ? property_copyAttributeValue(property, attribute) : NULL;
    NSString *result = value ? @(value) : nil;
    free(value);
    return result;
}

static NSString *capitalised(NSString *key) {
    return [[key substringToIndex:1].uppercaseString stringByAppendingString:[key substringFromIndex:1]];
}

SEL hf_setter_of_key(NSString *key) {
    return NSSelectorFromString([NSString stringWithFormat:@"set%@:", capitalised(key)]);
}

// A property may be declared as a scalar. That of a date counts seconds from the reference date.
static NSNumber *number_for(NSManagedObject *object, NSString *key) {
    id value = [object primitiveValueForKey:key];
    return [value isKindOfClass:NSDate.class] ? @([value timeIntervalSinceReferenceDate]) : value;
}

static void set_number(NSManagedObject *object, NSString *key, NSNumber *number) {
    NSAttributeDescription *attribute = property_of(object, key);
    id value = number;
    if (attribute.attributeType == NSDateAttributeType)
        value = [NSDate dateWithTimeIntervalSinceReferenceDate:number.doubleValue];
    if (attribute.attributeType == NSBooleanAttributeType) value = [NSNumber numberWithBool:number.boolValue];
    [object hf_setValue:value ofProperty:attribute];
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a selector
#define SCALAR_CASE(code, Type, reader)                                                                                \
    case code: {                                                                                                       \
        getter = ^Type(id object) {                                                                                    \
            return number_for(object, key).reader;                                                                     \
        };                                                                                                             \
        setter = ^(id object, Type value) {                                                                            \
            set_number(object, key, @(value));                                                                         \
        };                                                                                                             \
        break;                                                                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

static void add_getter_and_setter(Class cls, NSString *key) {
    NSString *type = [declared_attribute(cls, key, "T") substringToIndex:1] ?: @"@";
    id getter, setter;
    switch ([type characterAtIndex:0]) {
        SCALAR_CASE('B', bool, boolValue)
        SCALAR_CASE('c', signed char, charValue)
        SCALAR_CASE('C', unsigned char, unsignedCharValue)
        SCALAR_CASE('s', short, shortValue)
        SCALAR_CASE('S', unsigned short, unsignedShortValue)
        SCALAR_CASE('i', int, intValue)
        SCALAR_CASE('I', unsigned, unsignedIntValue)
        SCALAR_CASE('q', long long, longLongValue)
        SCALAR_CASE('Q', unsigned long long, unsignedLongLongValue)
        SCALAR_CASE('f', float, floatValue)
        SCALAR_CASE('d', double, doubleValue)
    case '@': {
        getter = ^id(NSManagedObject *object) {
            return [object primitiveValueForKey:key];
        };
        setter = ^(NSManagedObject *object, id value) {
            [object hf_setValue:value ofProperty:property_of(object, key)];
        };
        break;
    }
    default: return;
    }
    NSString *setter_name = NSStringFromSelector(hf_setter_of_key(key));
    add_method(cls, declared_attribute(cls, key, "G") ?: key, [type stringByAppendingString:@"@:"], getter);
    add_method(cls, declared_attribute(cls, key, "S") ?: setter_name, [@"v@:" stringByAppendingString:type], setter);
}

static void add_primitive_accessors(Class cls, NSString *key) {
    add_method(cls, [@"primitive" stringByAppendingString:capitalised(key)], @"@@:", ^id(NSManagedObject *object) {
        return [object primitiveValueForKey:key];
    });
    NSString *setter_name = [NSString stringWithFormat:@"setPrimitive%@:", capitalised(key)];
    add_method(cls, setter_name, @"v@:@", ^(NSManagedObject *object, id value) {
        [object setPrimitiveValue:value forKey:key];
    });
}

static void add_to_many_accessors(Class cls, NSString *key) {
    void (^add)(NSString *, id) = ^(NSString *pattern, id block) {
        add_method(cls, [pattern stringByReplacingOccurrencesOfString:@"*" withString:capitalised(key)], @"v@:@",
                   block);
    };
    add(@"add*:", ^(NSManagedObject *object, id others) {
        [object hf_add:others to:property_of(object, key)];
    });
    add(@"add*Object:", ^(NSManagedObject *object, id other) {
        [object hf_add:@[ other ] to:property_of(object, key)];
    });
    add(@"remove*:", ^(NSManagedObject *object, id others) {
        [object hf_remove:others from:property_of(object, key)];
    });
    add(@"remove*Object:", ^(NSManagedObject *object, id other) {
        [object hf_remove:@[ other ] from:property_of(object, key)];
    });
}

static Class make_class(Class base, NSEntityDescription *entity) {
    NSString *name = [NSString stringWithFormat:@"%s_%@_", class_getName(base), entity.name];
    // Another model may have a different entity of the same name.
    while (NSClassFromString(name)) name = [name stringByAppendingString:@"_"];
    Class cls = objc_allocateClassPair(base, name.UTF8String, 0);
    objc_registerClassPair(cls);
    class_addMethod(cls, @selector(class), imp_implementationWithBlock(^Class(__unused id object) {
                        return base;
                    }),
                    "#@:");
    for (NSPropertyDescription *property in entity) {
        add_getter_and_setter(cls, property.name);
        add_primitive_accessors(cls, property.name);
        if (entity.relationshipsByName[property.name].toMany) add_to_many_accessors(cls, property.name);
    }
    NSSet *keys = objc_getAssociatedObject(base, &modelled_keys_key) ?: [NSSet set];
    keys = [keys setByAddingObjectsFromArray:entity.propertiesByName.allKeys];
    objc_setAssociatedObject(base, &modelled_keys_key, keys, OBJC_ASSOCIATION_RETAIN);
    return cls;
}

// Entities with the same signature share a class, so that loading a model again makes no more classes.
static NSString *signature(Class base, NSEntityDescription *entity) {
    NSMutableString *text = [NSMutableString stringWithFormat:@"%s %@", class_getName(base), entity.name];
    NSDictionary<NSString *, NSRelationshipDescription *> *relationships = entity.relationshipsByName;
    for (NSPropertyDescription *property in entity)
        [text appendFormat:@" %@%s", property.name, relationships[property.name].toMany ? "*" : ""];
    return text;
}

Class hf_class_with_accessors(Class base, NSEntityDescription *entity) {
    // The entity remembers its class for each base, with the base as the key.
    Class known = objc_getAssociatedObject(entity, (__bridge void *)base);
    if (known) return known;
    static NSMutableDictionary<NSString *, Class> *classes;
    @synchronized(NSManagedObject.class) {
        if (!classes) classes = [NSMutableDictionary dictionary];
        NSString *key = signature(base, entity);
        if (!classes[key]) classes[key] = make_class(base, entity);
        objc_setAssociatedObject(entity, (__bridge void *)base, classes[key], OBJC_ASSOCIATION_ASSIGN);
        return classes[key];
    }
}

BOOL hf_is_modelled_key(Class base, NSString *key) {
    for (; base; base = class_getSuperclass(base))
        if ([objc_getAssociatedObject(base, &modelled_keys_key) containsObject:key]) return YES;
    return NO;
}
