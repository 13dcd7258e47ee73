// Asked about nil, each function answers with zero, an empty list and a count of 0, as Apple's does.
// test: flags -Wno-nonnull
#import "cat.h"
#import "lists.h"

static void check_classes(Class cat, SEL selector, IMP imp) {
    CHECK(!objc_getClass(NULL) && !objc_lookUpClass(NULL) && !objc_getMetaClass(NULL));
    CHECK_TEXT(class_getName(Nil), "nil");
    CHECK(!class_isMetaClass(Nil) && !class_getSuperclass(Nil) && !class_getVersion(Nil) &&
          !class_getInstanceSize(Nil));
    class_setVersion(Nil, 1);
    CHECK(!class_getImageName(Nil) && !class_getIvarLayout(Nil) && !class_getWeakIvarLayout(Nil));
    class_setIvarLayout(Nil, NULL);
    class_setWeakIvarLayout(Nil, NULL);
    CHECK(!class_getInstanceVariable(Nil, "isa") && !class_getInstanceVariable(cat, NULL) &&
          !class_getClassVariable(Nil, "isa"));
    CHECK(!class_getInstanceMethod(Nil, selector) && !class_getInstanceMethod(cat, NULL));
    CHECK(!class_getClassMethod(Nil, selector) && !class_getClassMethod(cat, NULL));
    CHECK(!class_getMethodImplementation(Nil, selector) && !class_getMethodImplementation(cat, NULL));
    CHECK(!class_getMethodImplementation_stret(Nil, selector));
    CHECK(!class_respondsToSelector(Nil, selector) && !class_respondsToSelector(cat, NULL));
    CHECK(!class_getProperty(Nil, "hash") && !class_getProperty(cat, NULL));
    CHECK(!class_conformsToProtocol(Nil, @protocol(NSObject)) && !class_conformsToProtocol(cat, nil));
    CHECK(!class_addMethod(Nil, selector, imp, "") && !class_replaceMethod(Nil, selector, imp, ""));
    CHECK(!class_addIvar(Nil, "x", 1, 0, "c") && !class_addProtocol(Nil, @protocol(NSObject)));
    CHECK(!class_addProperty(Nil, "x", NULL, 0) && !class_addProperty(cat, NULL, NULL, 0));
    class_replaceProperty(Nil, "x", NULL, 0);
    CHECK_EMPTY(class_copyIvarList(Nil, &count));
    CHECK_EMPTY(class_copyMethodList(Nil, &count));
    CHECK_EMPTY(class_copyPropertyList(Nil, &count));
    CHECK_EMPTY(class_copyProtocolList(Nil, &count));
    CHECK_EMPTY(objc_copyClassNamesForImage(NULL, &count));
    CHECK(!class_copyIvarList(Nil, NULL) && !class_copyMethodList(Nil, NULL) && !class_copyPropertyList(Nil, NULL) &&
          !class_copyProtocolList(Nil, NULL));

    // A method may have no types.
    CHECK(class_addMethod(cat, @selector(untyped), imp, NULL));
    CHECK_TEXT(method_getTypeEncoding(class_getInstanceMethod(cat, @selector(untyped))), "");
}

static void check_objects(id object, Ivar ivar) {
    long bytes[2] = {0};
    void *value = bytes;
    CHECK(!class_createInstance(Nil, 0) && !object_copy(nil, 0) && !object_dispose(nil));
    CHECK(!objc_constructInstance(Nil, bytes) && !objc_constructInstance([Cat class], NULL) &&
          !objc_destructInstance(nil));
    CHECK(!object_getClass(nil) && !object_setClass(nil, [Cat class]) && !object_isClass(nil) &&
          !object_getIndexedIvars(nil));
    CHECK_TEXT(object_getClassName(nil), "nil");
    CHECK(!object_getIvar(nil, ivar) && !object_getIvar(object, NULL));
    object_setIvar(nil, ivar, object), object_setIvar(object, NULL, object);
    object_setIvarWithStrongDefault(nil, ivar, object), object_setIvarWithStrongDefault(object, NULL, object);
    CHECK(!object_getInstanceVariable(nil, "isa", &value) && !value && !object_getInstanceVariable(object, NULL, NULL));
    CHECK(!object_setInstanceVariable(nil, "isa", object) && !object_setInstanceVariable(object, NULL, object));
    CHECK(!object_setInstanceVariableWithStrongDefault(nil, "isa", object) && COUNT(object) == 1);
}

static void check_members(Method method) {
    IMP imp = method_getImplementation(method);
    CHECK(!ivar_getName(NULL) && !ivar_getTypeEncoding(NULL) && !ivar_getOffset(NULL));
    CHECK(!method_getName(NULL) && !method_getTypeEncoding(NULL) && !method_getImplementation(NULL) &&
          !method_getDescription(NULL));
    CHECK(!method_getNumberOfArguments(NULL) && !method_copyReturnType(NULL) && !method_copyArgumentType(NULL, 0));
    CHECK(!method_setImplementation(NULL, imp) && !method_setImplementation(method, NULL));
    method_exchangeImplementations(method, NULL), method_exchangeImplementations(NULL, method);
    CHECK(method_getImplementation(method) == imp);
    char result[] = "xx", argument[] = "xx";
    method_getReturnType(NULL, result, 2), method_getArgumentType(NULL, 0, argument, 2);
    CHECK(!result[0] && !result[1] && !argument[0] && !argument[1]);

    CHECK(!property_getName(NULL) && !property_getAttributes(NULL) && !property_copyAttributeValue(NULL, "T"));
    CHECK_EMPTY(property_copyAttributeList(NULL, &count));
    CHECK_TEXT(sel_getName(NULL), "<null selector>");
    CHECK(!sel_registerName(NULL) && !sel_getUid(NULL) && !sel_isMapped(NULL) && sel_isEqual(NULL, NULL));
}

static void check_protocols(Protocol *protocol, SEL selector) {
    CHECK_TEXT(protocol_getName(nil), "nil");
    CHECK(!objc_getProtocol(NULL) && protocol_isEqual(nil, nil) && !protocol_isEqual(protocol, nil));
    CHECK(!protocol_conformsToProtocol(nil, protocol) && !protocol_conformsToProtocol(protocol, nil));
    CHECK(!protocol_getMethodDescription(nil, selector, YES, YES).name &&
          !protocol_getMethodDescription(protocol, NULL, YES, YES).name);
    CHECK(!_protocol_getMethodTypeEncoding(nil, selector, YES, YES));
    CHECK(!protocol_getProperty(nil, "hash", YES, YES) && !protocol_getProperty(protocol, NULL, YES, YES));
    CHECK_EMPTY(protocol_copyProtocolList(nil, &count));
    CHECK_EMPTY(protocol_copyMethodDescriptionList(nil, YES, YES, &count));
    CHECK_EMPTY(protocol_copyPropertyList(nil, &count));
    CHECK_EMPTY(protocol_copyPropertyList2(nil, &count, YES, NO));
    protocol_addMethodDescription(nil, selector, "", YES, YES);
    protocol_addProperty(nil, "x", NULL, 0, YES, YES);
    protocol_addProtocol(nil, protocol);
}

int main(void) {
    Cat *cat = [Cat new];
    Method method = class_getInstanceMethod([Cat class], @selector(hash));
    check_classes([Cat class], @selector(hash), method_getImplementation(method));
    check_objects(cat, class_getInstanceVariable([Cat class], "isa"));
    check_members(method);
    check_protocols(@protocol(NSObject), @selector(hash));
    [cat release];
}
