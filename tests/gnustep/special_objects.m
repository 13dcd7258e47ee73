// Tagged pointers, blocks, protocols and classes are objects to Base.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"

static void check_tagged(id object, unsigned tag, Class kind) {
    CHECK_EQUAL((uintptr_t)(__bridge void *)object % (OBJC_SMALL_OBJECT_MASK + 1), tag);
    CHECK([object isKindOfClass:kind]);
    __weak id weak = object;
    CHECK(weak == object);
    @synchronized(object) {
        CHECK([@{object : @"found"}[object] isEqual:@"found"]);
    }
}

static void each_tag_has_its_class(void) {
    check_tagged(@100000, 1, [NSNumber class]);
    check_tagged(@0x1.000000000000fp0, 2, [NSNumber class]);
    check_tagged(@0.5, 3, [NSNumber class]);
    check_tagged(@"short", 4, [NSString class]);
    check_tagged(@0.5F, 5, [NSNumber class]);
    check_tagged([NSDate dateWithTimeIntervalSinceReferenceDate:86400], 6, [NSDate class]);
}

static void blocks_are_objects(void) {
    __weak id weak;
    @autoreleasepool {
        Cat *cat = [Cat new];
        NSArray *blocks = @[ ^{
            return cat;
        } ];
        weak = blocks[0];
        CHECK([weak isKindOfClass:[NSObject class]]);
        CHECK([weak conformsToProtocol:@protocol(NSCopying)]);
        Cat * (^copy)(void) = [blocks[0] copy];
        CHECK(copy() == cat);
    }
    CHECK(weak == nil);
    CHECK_EQUAL(deaths, 1);
}

static void protocols_are_objects(void) {
    id protocol = @protocol(NSCoding);
    CHECK([protocol isEqual:NSProtocolFromString(@"NSCoding")]);
    CHECK(![protocol isEqual:@protocol(NSCopying)]);
    CHECK(@[ protocol ][0] == protocol);
    CHECK([Cat conformsToProtocol:@protocol(NSObject)] && ![Cat conformsToProtocol:protocol]);
}

static void classes_take_associations(void) {
    static char key;
    objc_setAssociatedObject([Cat class], &key, @"a note about cats", OBJC_ASSOCIATION_RETAIN);
    CHECK([objc_getAssociatedObject([Cat class], &key) isEqual:@"a note about cats"]);
    CHECK(objc_getAssociatedObject([NSObject class], &key) == nil);
}

// The runtime and Base may both define the function that reports this.
static void mutation_during_enumeration_raises(void) {
    NSMutableArray *numbers = [@[ @1, @2, @3 ] mutableCopy];
    @try {
        for (NSNumber *number in numbers) [numbers addObject:number];
    } @catch (NSException *exception) {
        note("%s", exception.name.UTF8String);
    }
    CHECK_NOTES("NSGenericException");
}

int main(void) {
    @autoreleasepool {
        each_tag_has_its_class();
        blocks_are_objects();
        protocols_are_objects();
        classes_take_associations();
        mutation_during_enumeration_raises();
    }
}
