// The reflection calls that every runtime has.
#import "specimen.h"

@implementation Specimen
// GCC's ABI synthesises nothing by default.
@synthesize name = _name, owner = _owner, notes = _notes, width = _width, height = _height, depth = _depth;
@synthesize mass = _mass, price = _price;
- (long)rank {
    return 1;
}
- (double)scoreAt:(int)index weight:(double)weight {
    return index * weight;
}
@end

@implementation Subspecimen
@end

static id specimen;
static Class specimen_class, subclass;
static Method *methods;
static Ivar *ivars;
static unsigned count;

static void prepare(void) {
    specimen = [Subspecimen new];
    specimen_class = [Specimen class];
    subclass = [Subspecimen class];
    methods = class_copyMethodList(specimen_class, &count);
    ivars = class_copyIvarList(specimen_class, &count);
}

CALL_CASE(reflect_getClass, slow, objc_getClass("Specimen"))
CALL_CASE(reflect_getRequiredClass, slow, objc_getRequiredClass("Specimen"))
CALL_CASE(reflect_lookUpClass_absent, slow, !objc_lookUpClass("Absent"))
CALL_CASE(reflect_getClassList, slow, objc_getClassList(NULL, 0) > 0)
CALL_CASE(reflect_object_getClass, quick, object_getClass(specimen) == subclass)
CALL_CASE(reflect_object_getClassName, quick, object_getClassName(specimen))
CALL_CASE(reflect_object_setClass, slow, object_setClass(specimen, i & 1 ? subclass : specimen_class))
CALL_CASE(reflect_class_getName, quick, class_getName(subclass))
CALL_CASE(reflect_class_getSuperclass, quick, class_getSuperclass(subclass) == specimen_class)
CALL_CASE(reflect_class_isMetaClass, quick, !class_isMetaClass(subclass))
CALL_CASE(reflect_class_getInstanceSize, quick, class_getInstanceSize(subclass))
CALL_CASE(reflect_class_getInstanceMethod, slow, class_getInstanceMethod(subclass, @selector(price)))
CALL_CASE(reflect_class_getMethodImplementation, quick, class_getMethodImplementation(subclass, @selector(price)))
CALL_CASE(reflect_class_conformsToProtocol, slow, class_conformsToProtocol(specimen_class, @protocol(Named)))
CALL_CASE(reflect_class_copyIvarList, slow, freed(class_copyIvarList(specimen_class, &count)))
CALL_CASE(reflect_class_copyMethodList, slow, freed(class_copyMethodList(specimen_class, &count)))
CALL_CASE(reflect_method_getName, quick, method_getName(methods[i & 7]))
CALL_CASE(reflect_method_getTypeEncoding, quick, method_getTypeEncoding(methods[i & 7]))
CALL_CASE(reflect_ivar_getName, quick, ivar_getName(ivars[i & 7]))
CALL_CASE(reflect_ivar_getOffset, quick, ivar_getOffset(ivars[i & 7]))
CALL_CASE(reflect_ivar_getTypeEncoding, quick, ivar_getTypeEncoding(ivars[i & 7]))
CALL_CASE(reflect_sel_registerName, slow, sel_registerName("scoreAt:weight:"))
CALL_CASE(reflect_sel_getName, quick, sel_getName(@selector(price)))
CALL_CASE(reflect_sel_isEqual, quick, !sel_isEqual(@selector(price), @selector(mass)))
CALL_CASE(reflect_protocol_getName, quick, protocol_getName(@protocol(Named)))
CALL_CASE(reflect_protocol_isEqual, quick, !protocol_isEqual(@protocol(Named), @protocol(Ranked)))
CALL_CASE(reflect_protocol_conformsToProtocol, slow, protocol_conformsToProtocol(@protocol(Ranked), @protocol(Named)))

SCALED_CASE(reflect_sel_register_new, 5000) {
    static long made;
    for (long i = 0; i < n; i++) REQUIRE(numbered_selector("fresh", made++));
}
