// Observation changes the classes of single objects, and key-value coding caches implementations.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"

@interface Pet : Cat
@property(nonatomic) long age;
@property(nonatomic, strong) id toy;
@end
@implementation Pet
@end

@interface Kitten : Pet
@end
@implementation Kitten
@end

@interface Vet : NSObject
@end
@implementation Vet
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)tag {
    note("%s=%ld", path.UTF8String, [change[NSKeyValueChangeNewKey] longValue]);
}
@end

static Class raw_class(id object) { return (__bridge Class) * (void **)(__bridge void *)object; }

static void observation_changes_one_object_invisibly(void) {
    Vet *vet = [Vet new];
    Pet *watched = [Pet new], *other = [Pet new];
    [watched addObserver:vet forKeyPath:@"age" options:NSKeyValueObservingOptionNew context:NULL];
    CHECK([watched class] == [Pet class] && [watched isMemberOfClass:[Pet class]]);
    CHECK(raw_class(watched) != [Pet class] && class_getSuperclass(raw_class(watched)) == [Pet class]);
    watched.age = 3;
    other.age = 4;
    [watched setValue:@5 forKey:@"age"];
    [other setValue:@6 forKey:@"age"];
    CHECK_NOTES("age=3 age=5");
    [watched removeObserver:vet forKeyPath:@"age"];
    watched.age = 7;
    CHECK_NOTES("");
    CHECK(watched.age == 7 && other.age == 6);
}

// Each object's class may reuse the memory of the last one's, which Base's caches still name.
static void observed_objects_die_like_others(void) {
    Vet *vet = [Vet new];
    for (int i = 0; i < 100; i++) {
        deaths = 0;
        __weak id weak;
        @autoreleasepool {
            Pet *pet = i % 3 ? [Pet new] : [Kitten new];
            weak = pet;
            pet.toy = [Cat new];
            NSString *key = i % 2 ? @"age" : @"toy";
            [pet addObserver:vet forKeyPath:key options:0 context:NULL];
            [pet setValue:@(i) forKey:@"age"];
            CHECK_NOTES(i % 2 ? "age=0" : "");
            CHECK_EQUAL([[pet valueForKey:@"age"] longValue], i);
            [pet removeObserver:vet forKeyPath:key];
        }
        CHECK(weak == nil);
        CHECK_EQUAL(deaths, 2);
    }
}

static IMP returning(long value) {
    return imp_implementationWithBlock(^(__attribute__((unused)) id self) {
        return value;
    });
}

static void cached_getters_follow_changes(void) {
    Kitten *kitten = [Kitten new];
    Method age = class_getInstanceMethod([Pet class], @selector(age));
    const char *types = method_getTypeEncoding(age);
    CHECK_EQUAL([[kitten valueForKey:@"age"] longValue], 0);
    method_setImplementation(age, returning(1));
    CHECK_EQUAL([[kitten valueForKey:@"age"] longValue], 1);
    CHECK(class_addMethod([Kitten class], @selector(age), returning(2), types));
    CHECK_EQUAL([[kitten valueForKey:@"age"] longValue], 2);
    class_replaceMethod([Kitten class], @selector(age), returning(3), types);
    CHECK_EQUAL([[kitten valueForKey:@"age"] longValue], 3);
    method_exchangeImplementations(age, class_getInstanceMethod([Kitten class], @selector(age)));
    CHECK_EQUAL([[kitten valueForKey:@"age"] longValue], 1);
}

int main(void) {
    @autoreleasepool {
        observation_changes_one_object_invisibly();
        observed_objects_die_like_others();
        cached_getters_follow_changes();
    }
}
