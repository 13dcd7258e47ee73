// Classes that a program may define for itself, and memory that is no object.
#import "check.h"
#import <Foundation/Foundation.h>

@interface NSArray : NSObject
+ (instancetype)arrayWithObjects:(const id[])objects count:(NSUInteger)count;
@end
@interface NSDictionary : NSObject
+ (instancetype)dictionaryWithObjects:(const id[])objects forKeys:(const id[])keys count:(NSUInteger)count;
@end

// Its +load is the first, and empty literals must work there too.
@interface Early : NSObject
@end
@implementation Early
+ (void)load {
    CHECK([@[] isKindOfClass:[NSArray class]] && [@{} isKindOfClass:[NSDictionary class]]);
}
@end

@implementation NSArray
+ (instancetype)arrayWithObjects:(const id[])objects count:(NSUInteger)count {
    CHECK_EQUAL(count, 0);
    return [self new];
}
@end

@implementation NSDictionary
+ (instancetype)dictionaryWithObjects:(const id[])objects forKeys:(const id[])keys count:(NSUInteger)count {
    CHECK_EQUAL(count, 0);
    return [self new];
}
@end

// ARC takes this isa for a strong ivar, and clears it with the rest.
__attribute__((objc_root_class))
@interface Plain {
  @public
    id isa, other;
}
@end
@implementation Plain
@end

static void a_root_class_may_declare_its_isa_as_id(void) {
    __weak id weak_root, weak_other;
    @autoreleasepool {
        Plain *plain = class_createInstance(objc_getClass("Plain"), 0);
        weak_root = plain;
        weak_other = plain->other = [NSObject new];
    }
    CHECK(!weak_root && !weak_other);
}

@interface Disguised : NSObject
@end
@implementation Disguised
- (Class)class {
    return [NSString class];
}
@end

static void an_instance_goes_by_what_class_answers(void) {
    id object = [Disguised new];
    CHECK([object isKindOfClass:[NSString class]] && ![object isKindOfClass:[Disguised class]]);
    CHECK([object respondsToSelector:@selector(length)] && ![Disguised instancesRespondToSelector:@selector(length)]);
    CHECK([Disguised isKindOfClass:[NSObject class]] && ![Disguised isKindOfClass:[Disguised class]]);
}

static void each_method_of_the_root_has_a_class_method_of_its_own(void) {
    Method *methods = class_copyMethodList([NSObject class], NULL);
    for (Method *method = methods; *method; method++) {
        SEL name = method_getName(*method);
        if (sel_getName(name)[0] != '_' && class_getClassMethod([NSObject class], name) == *method)
            FAIL("+%s is the instance method", sel_getName(name));
    }
    free((void *)methods);
}

static void other_memory_is_not_taken_for_a_class(void) {
    static const void *zeros[8], *pointers[8] = {NULL, NULL, "text", (void *)zeros}, *half[8] = {NULL, NULL, "text"};
    const void *record[2] = {(void *)pointers};
    CHECK_ABORTS("was used as a class, and is not one", [(__bridge id)(void *)record description]);
    CHECK_ABORTS("is not one", (void)class_createInstance((__bridge Class)(void *)zeros, 0));
    CHECK_ABORTS("is not one", (void)class_createInstance((__bridge Class)(void *)half, 0));
}

int main(void) {
    a_root_class_may_declare_its_isa_as_id();
    an_instance_goes_by_what_class_answers();
    each_method_of_the_root_has_a_class_method_of_its_own();
    other_memory_is_not_taken_for_a_class();
}
