// The reflection calls that only Holdfast and libobjc2 have in common.
#import "specimen.h"
#import <objc/encoding.h>
#import <objc/slot.h>

static id specimen;
static Class specimen_class;
static Method score, width, height;
static Ivar owner;
static objc_property_t price;
static unsigned count;
static char text[64];

static void prepare(void) {
    specimen = [Subspecimen new];
    specimen_class = [Specimen class];
    score = class_getInstanceMethod(specimen_class, @selector(scoreAt:weight:));
    width = class_getInstanceMethod(specimen_class, @selector(width));
    height = class_getInstanceMethod(specimen_class, @selector(height));
    owner = class_getInstanceVariable(specimen_class, "_owner");
    price = class_getProperty(specimen_class, "price");
}

CALL_CASE(reflect_getMetaClass, slow, objc_getMetaClass("Specimen"))
CALL_CASE(reflect_getProtocol, slow, objc_getProtocol("Ranked"))
CALL_CASE(reflect_copyClassList, slow / 10, freed(objc_copyClassList(&count)))
CALL_CASE(reflect_copyProtocolList, slow / 10, freed(objc_copyProtocolList(&count)))
CALL_CASE(reflect_get_slot2, quick, objc_get_slot2(specimen_class, @selector(price), NULL))
CALL_CASE(reflect_object_getIndexedIvars, quick, object_getIndexedIvars(specimen))
CALL_CASE(reflect_object_getIvar, quick, !object_getIvar(specimen, owner))
CALL_CASE(reflect_object_setIvar, quick, (object_setIvar(specimen, owner, specimen), true))
CALL_CASE(reflect_object_getInstanceVariable, slow, object_getInstanceVariable(specimen, "_notes", NULL))
CALL_CASE(reflect_class_getVersion, quick, class_getVersion(specimen_class) == 0)
CALL_CASE(reflect_class_getClassMethod, slow, class_getClassMethod(specimen_class, @selector(new)))
CALL_CASE(reflect_class_getInstanceVariable, slow, class_getInstanceVariable(specimen_class, "_price"))
CALL_CASE(reflect_class_getProperty, slow, class_getProperty(specimen_class, "price"))
CALL_CASE(reflect_class_copyPropertyList, slow, freed(class_copyPropertyList(specimen_class, &count)))
CALL_CASE(reflect_class_copyProtocolList, slow, freed(class_copyProtocolList(specimen_class, &count)))
CALL_CASE(reflect_method_getImplementation, quick, method_getImplementation(score))
CALL_CASE(reflect_method_setImplementation, slow,
          method_setImplementation(width, i & 1 ? return_one : (IMP)(void *)prepare))
CALL_CASE(reflect_method_exchangeImplementations, slow, (method_exchangeImplementations(width, height), true))
CALL_CASE(reflect_method_getNumberOfArguments, slow, method_getNumberOfArguments(score) == 4)
CALL_CASE(reflect_method_getReturnType, slow, (method_getReturnType(score, text, sizeof text), *text == 'd'))
CALL_CASE(reflect_method_getArgumentType, slow, (method_getArgumentType(score, 2, text, sizeof text), *text == 'i'))
CALL_CASE(reflect_method_copyReturnType, slow, freed(method_copyReturnType(score)))
CALL_CASE(reflect_method_copyArgumentType, slow, freed(method_copyArgumentType(score, 3)))
CALL_CASE(reflect_property_getName, quick, property_getName(price))
CALL_CASE(reflect_property_getAttributes, quick, property_getAttributes(price))
CALL_CASE(reflect_property_copyAttributeList, slow, freed(property_copyAttributeList(price, &count)))
CALL_CASE(reflect_property_copyAttributeValue, slow, freed(property_copyAttributeValue(price, "V")))
CALL_CASE(reflect_protocol_getProperty, slow, protocol_getProperty(@protocol(Named), "name", YES, YES))
CALL_CASE(reflect_protocol_getMethodDescription, slow,
          protocol_getMethodDescription(@protocol(Named), @selector(rank), YES, YES).name)
CALL_CASE(reflect_protocol_copyMethodDescriptionList, slow,
          freed(protocol_copyMethodDescriptionList(@protocol(Named), YES, YES, &count)))
CALL_CASE(reflect_protocol_copyPropertyList, slow, freed(protocol_copyPropertyList(@protocol(Named), &count)))
CALL_CASE(reflect_protocol_copyProtocolList, slow, freed(protocol_copyProtocolList(@protocol(Ranked), &count)))
CALL_CASE(reflect_sel_registerTypedName, slow, sel_registerTypedName_np("rank", return_one_types))
CALL_CASE(reflect_sel_getType, quick, sel_getType_np(method_getName(score)))
CALL_CASE(reflect_sizeof_type, slow, objc_sizeof_type("{Rect={Point=dd}{Size=dd}}") == 32)

CASE(reflect_imp_with_block, slow / 10) {
    for (long i = 0; i < n; i++) {
        IMP imp = imp_implementationWithBlock((id) ^ (__attribute__((unused)) id self) { return i; });
        REQUIRE(((long (*)(id, SEL))(void *)imp)([Leaf class], @selector(rank)) == i);
        imp_removeBlock(imp);
    }
}

// An operation is a class with an ivar, a method, a property and a protocol, from its making to its disposal.
CASE(reflect_class_lifecycle, 2000) {
    const objc_property_attribute_t attribute = {"T", "q"};
    for (long i = 0; i < n; i++) {
        Class cls = objc_allocateClassPair([Specimen class], "Passing", 0);
        REQUIRE(class_addIvar(cls, "extra", sizeof(long), 3, "q"));
        REQUIRE(class_addMethod(cls, @selector(rank), return_one, return_one_types));
        REQUIRE(class_addProperty(cls, "extra", &attribute, 1));
        class_addProtocol(cls, @protocol(Named));
        objc_registerClassPair(cls);
        objc_disposeClassPair(cls);
    }
}

CASE(reflect_protocol_create, 2000) {
    static long made;
    for (long i = 0; i < n; i++) {
        Protocol *protocol = objc_allocateProtocol(sel_getName(numbered_selector("Protocol", made++)));
        REQUIRE(protocol);
        protocol_addMethodDescription(protocol, @selector(rank), return_one_types, YES, YES);
        protocol_addProtocol(protocol, @protocol(Named));
        objc_registerProtocol(protocol);
    }
}
