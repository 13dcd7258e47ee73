// Code that compiles without a warning against Apple's headers, and relies on how they declare things.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"

@interface Voyage : NSOperation <NSKeyedArchiverDelegate, NSCacheDelegate>
@end
@implementation Voyage
@synthesize finished = _finished;
@synthesize description = _description;
@end

@interface Lenient : NSAssertionHandler
@end
@implementation Lenient
- (void)handleFailureInFunction:(NSString *)name
                           file:(NSString *)file
                     lineNumber:(NSInteger)line
                    description:(NSString *)format, ... {
    note("asserted");
}
@end

static const NSTimeInterval unix_epoch = -NSTimeIntervalSince1970;

static void keys_have_any_type(void) {
    NSMutableDictionary<Class, NSString *> *names = [NSMutableDictionary dictionary];
    names[NSNull.class] = @"null";
    [names enumerateKeysAndObjectsUsingBlock:^(Class key, NSString *name, BOOL *stop) {
        note("%s", name.UTF8String);
    }];
    NSDictionary *untyped = @{@"fig" : @3, @"plum" : @1};
    NSSet *heavy = [untyped keysOfEntriesPassingTest:^BOOL(NSString *key, NSNumber *weight, BOOL *stop) {
        return weight.intValue > 2;
    }];
    CHECK_EQUAL(heavy.count, 1);
    NSDictionary<NSString *, NSNumber *> *typed = untyped;
    CHECK_EQUAL([typed keysSortedByValueUsingSelector:@selector(compare:)].firstObject.length, 4);
    CHECK_NOTES("null");
}

static void results_have_their_types(void) {
    CHECK_EQUAL([NSError errorWithDomain:@"Sea" code:1L << 40 userInfo:nil].code, 1L << 40);
    CHECK_EQUAL([NSMutableData dataWithLength:3].length, 3);
    CHECK_EQUAL([NSIndexSet indexSetWithIndex:4].firstIndex, 4);
    CHECK_EQUAL(NSOperationQueue.mainQueue.maxConcurrentOperationCount, 1);
    CHECK_EQUAL(@"/a/bc".pathComponents.lastObject.length, 2);
    CHECK(NSProcessInfo.processInfo.arguments.firstObject.length > 0);
    CHECK(![NSCharacterSet.letterCharacterSet.invertedSet characterIsMember:'a']);
    CHECK([NSScanner scannerWithString:@""].atEnd && ![Voyage new].finished && !NSOperationQueue.mainQueue.suspended);
    id<NSObject> object = @"buoy";
    CHECK_OBJECT(object.debugDescription, @"buoy");
    NSDecimal invalid = NSDecimalNumber.notANumber.decimalValue;
    CHECK(invalid._length == 0 && invalid._isNegative);
    _Static_assert(__builtin_types_compatible_p(NSStringEncoding, NSUInteger), "code stores one as the other");
}

int main(void) {
    @autoreleasepool {
        keys_have_any_type();
        results_have_their_types();
        CHECK([NSDate dateWithTimeIntervalSinceReferenceDate:unix_epoch].timeIntervalSince1970 == 0);
        int evaluations = 0;
        CHECK(MAX(++evaluations, MIN(0, 1)) == 1 && evaluations == 1);
        NSThread.currentThread.threadDictionary[NSAssertionHandlerKey] = [Lenient new];
        NSCAssert(evaluations == 0, @"fails");
        CHECK_NOTES("asserted");
    }
}
