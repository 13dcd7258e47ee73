// NSCopyObject copies an instance bitwise, its isa and weak ivars included.
// test: requires foundation
// test: flags --gnustep -fobjc-weak
#import "cat.h"

@interface Owner : NSObject
@property(nonatomic, weak) id pet;
@property(nonatomic) int age;
@end
@implementation Owner
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(id)change context:(void *)context {
    note("%s", [path UTF8String]);
}
@end

static id pet_of(Owner *owner) {
    @autoreleasepool {
        return owner.pet;
    }
}

static void both_weak_ivars_clear(void) {
    Owner *original = [Owner new];
    Cat *cat = [Cat new];
    original.pet = cat;
    Owner *copy = (Owner *)NSCopyObject(original, 0, NULL);
    CHECK(pet_of(copy) == cat);
    [cat release];
    CHECK(pet_of(original) == nil && pet_of(copy) == nil);
    [original release];
    [copy release];
}

static void a_weak_ivar_outlives_its_original(void) {
    Owner *original = [Owner new];
    Cat *cat = [Cat new];
    original.pet = cat;
    Owner *copy = (Owner *)NSCopyObject(original, 0, NULL);
    [original release];
    CHECK(pet_of(copy) == cat);
    [cat release];
    // This one may get the dead cat's memory and its weak record.
    Cat *next = [Cat new];
    __weak id weak = next;
    CHECK(pet_of(copy) == nil && weak == next);
    [copy release];
    [next release];
}

static void a_copy_has_its_own_count_and_associations(void) {
    static char key;
    Owner *original = [[Owner new] retain];
    objc_setAssociatedObject(original, &key, @"the original's", OBJC_ASSOCIATION_RETAIN);
    __weak id weak = original;
    Owner *copy = (Owner *)NSCopyObject(original, 0, NULL);
    CHECK_EQUAL([copy retainCount], 1);
    CHECK(objc_getAssociatedObject(copy, &key) == nil);
    [copy release];
    CHECK([objc_getAssociatedObject(weak, &key) isEqual:@"the original's"]);
}

static void a_copy_of_an_observed_object_outlives_it(void) {
    Owner *observer = [Owner new], *original = [Owner new], *copy;
    @autoreleasepool {
        [original addObserver:observer forKeyPath:@"age" options:0 context:NULL];
        copy = (Owner *)NSCopyObject(original, 0, NULL);
        copy.age = 2;
        CHECK_NOTES("");
        original.age = 1;
        CHECK_NOTES("age");
        [original removeObserver:observer forKeyPath:@"age"];
        [original release];
    }
    copy.age++;
    CHECK_EQUAL(copy.age, 3);
    CHECK([copy class] == [Owner class]);
    [copy release];
    [observer release];
}

static void a_copy_of_an_observed_object_dies_first(void) {
    Owner *observer = [Owner new], *original = [Owner new];
    [original addObserver:observer forKeyPath:@"age" options:0 context:NULL];
    [NSCopyObject(original, 0, NULL) release];
    original.age = 1;
    CHECK_NOTES("age");
    [original removeObserver:observer forKeyPath:@"age"];
    [original release];
    [observer release];
}

int main(void) {
    @autoreleasepool {
        both_weak_ivars_clear();
        a_weak_ivar_outlives_its_original();
        a_copy_has_its_own_count_and_associations();
        a_copy_of_an_observed_object_outlives_it();
        a_copy_of_an_observed_object_dies_first();
    }
}
