// NSException, assertions, and the handler for what nothing catches.
// test: flags -fobjc-arc-exceptions
#import "raises.h"

static void complain(NSException *exception) { fprintf(stderr, "handled %s\n", exception.name.UTF8String); }

int main(void) {
    @autoreleasepool {
        NSObject *details = [NSObject new];
        NSException *made = [NSException exceptionWithName:@"Hairball" reason:@"too much fur" userInfo:details];
        CHECK(made.userInfo == details && [made.description isEqual:@"too much fur"]);
        CHECK_RAISES(@"Hairball", "too much fur", [made raise]);
        CHECK_RAISES(NSRangeException, "9 lives", [NSException raise:NSRangeException format:@"%d %@", 9, @"lives"]);

        NSAssert(details, @"never raised");
        CHECK_RAISES(NSInternalInconsistencyException, "only 2", NSAssert(!details, @"only %d", 2));
        CHECK_RAISES(NSInternalInconsistencyException, "not satisfying: !details", NSParameterAssert(!details));

        CHECK_ABORTS("too much fur", [made raise]);
        CHECK_ABORTS("Hairball", [made raise]);
        NSSetUncaughtExceptionHandler(complain);
        CHECK(NSGetUncaughtExceptionHandler() == complain);
        CHECK_ABORTS("handled Hairball", [made raise]);
    }
}
