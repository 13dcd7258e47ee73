// Apple's macros compile, mean what they should, and leave Base's extensions and the system's headers alone. The parts
// include the same headers as C, C++ and Objective-C++.
// test: requires foundation
// test: flags --gnustep
// test: with parts/from_c.c
// test: with parts/from_cxx.cpp
// test: with parts/from_objcxx.mm
#import <AvailabilityMacros.h>
#import <objc/NSObjCRuntime.h>

#import "check.h"
#import <Foundation/Foundation.h>
#include <linux/icmp.h>
#include <spawn.h>

#if !TARGET_OS_MAC || !TARGET_OS_OSX || TARGET_OS_IPHONE || TARGET_OS_LINUX || defined(__APPLE__)
#error "libraries should see a Mac, and portable C should not"
#endif
#if TARGET_CPU_X86_64 + TARGET_CPU_ARM64 != 1 || defined(__IPHONE_OS_VERSION_MIN_REQUIRED)
#error "one CPU, and no phone"
#endif
#if MAC_OS_X_VERSION_MAX_ALLOWED != 101500 || __MAC_OS_X_VERSION_MIN_REQUIRED >= __MAC_11_0 || __MAC_10_9 != 1090
#error "the release is 10.15"
#endif

NS_HEADER_AUDIT_BEGIN(nullability, sendability)
FOUNDATION_EXTERN NSString *const KilnErrorDomain;
typedef NS_ERROR_ENUM(KilnErrorDomain, KilnError){KilnErrorCold = 3};
typedef CF_ENUM(UInt8, Glaze) { GlazeMatt API_AVAILABLE(macos(11.0)), GlazeGloss } CF_SWIFT_NAME(Kiln.Glaze);
typedef CF_OPTIONS(CFOptionFlags, Vents) { VentsTop = 1, VentsSide = 2 };

NS_CLASS_AVAILABLE_IOS(8_0) NS_SWIFT_SENDABLE @interface Kiln : NSObject
@property(NS_NONATOMIC_IOSONLY, copy) NSString *__nullable name API_DEPRECATED("no", ios(8.0, 9.0));
@property(nonatomic, copy) id __nonnull (^fire)(int, int);
@property(nonatomic) id _Nonnull (*cool)(void);
- (void)open NS_UNAVAILABLE;
@end
NS_HEADER_AUDIT_END(nullability, sendability)

@implementation Kiln
@end

NS_INLINE void never_called(void) {}
static CFStringRef const in_static_data = CFSTR("a literal in static data");

FOUNDATION_EXPORT CFStringRef copy_from_c(void);
FOUNDATION_EXPORT CFIndex count_from_cxx(void);
FOUNDATION_EXPORT NSString *string_from_objcxx(void);

int main(void) {
    @autoreleasepool {
        CHECK(sizeof(KilnError) == sizeof(NSInteger) && sizeof(Glaze) == 1 && sizeof(Vents) == sizeof(long));
        CHECK_EQUAL(offsetof(struct icmphdr, un.frag.mtu), 6);
        CHECK_EQUAL(offsetof(posix_spawn_file_actions_t, __actions), 8);
        CHECK(GSLogLock() != nil);

        // ARC takes these without __bridge, as on a Mac.
        CHECK((id)kCFNull == [NSNull null] && (id)kCFBooleanTrue == (id) @YES);
        CHECK([(NSString *)CFSTR("short") isEqual:@"short"]);
        CHECK_EQUAL([(__bridge NSString *)in_static_data length], 24);

        CHECK([CFBridgingRelease(copy_from_c()) isEqual:@"na\u00efve C, with a long literal"]);
        CHECK_EQUAL(count_from_cxx(), 2);
        CHECK([string_from_objcxx() isEqual:@"'TEXT'"]);
    }
}
