// Counting, identity and allocators, and the constants that are Foundation's objects.

// Users see these as constants. They are set when the library is loaded, so this file must not see those declarations.
#define kCFNull kCFNull_declared
#define kCFBooleanTrue kCFBooleanTrue_declared
#define kCFBooleanFalse kCFBooleanFalse_declared
#import "run_loop.h"
#undef kCFNull
#undef kCFBooleanTrue
#undef kCFBooleanFalse

#import <objc/objc-arc.h>

NSNull *kCFNull;
NSNumber *kCFBooleanTrue, *kCFBooleanFalse;

// A patch adds these to Base. Unlike its methods they initialise no class, which would slow every program's start.
NSNull *GSNullInstance(void);
NSNumber *GSBoolInstance(int value);

@implementation NSNull (HfCoreFoundation)
// A constructor would be too early where the runtime is in the executable, which is initialised last.
+ (void)load {
    kCFNull = GSNullInstance();
    kCFBooleanTrue = GSBoolInstance(true);
    kCFBooleanFalse = GSBoolInstance(false);
}
@end

const CFStringRef kCFBundleExecutableKey = CFSTR("CFBundleExecutable");
const CFStringRef kCFBundleIdentifierKey = CFSTR("CFBundleIdentifier");
const CFStringRef kCFBundleNameKey = CFSTR("CFBundleName");
const CFStringRef kCFBundleVersionKey = CFSTR("CFBundleVersion");

CFTypeRef CFRetain(CFTypeRef object) { return objc_retain((id)object); }
void CFRelease(CFTypeRef object) { objc_release((id)object); }
CFTypeRef CFAutorelease(CFTypeRef CF_RELEASES_ARGUMENT object) { return objc_autorelease((id)object); }
CFIndex CFGetRetainCount(CFTypeRef object) { return (CFIndex)MIN([(id)object retainCount], (NSUInteger)LONG_MAX); }

Boolean CFEqual(CFTypeRef left, CFTypeRef right) { return left == right || [(id)left isEqual:(id)right]; }
CFHashCode CFHash(CFTypeRef object) { return [(id)object hash]; }
CFStringRef CFCopyDescription(CFTypeRef object) { return HF_RETAINED([(id)object description]); }

void CFShow(CFTypeRef object) {
    @autoreleasepool {
        fprintf(stderr, "%s\n", object ? [(id)object description].UTF8String : "(null)");
    }
}

static bool is_inside_cluster(Class cls) {
    Class superclass = class_getSuperclass(cls);
    // NSValue and HfRunLoopItem are each the superclass of several types.
    if (cls == [NSNumber class] || superclass == [HfRunLoopItem class]) return false;
    return class_getSuperclass(superclass) != Nil;
}

// A type's id is the address of a class: the one at the head of its class cluster.
CFTypeID CFGetTypeID(CFTypeRef object) {
    if (object == kCFBooleanTrue || object == kCFBooleanFalse) return CFBooleanGetTypeID();
    Class cls = [(id)object class];
    while (is_inside_cluster(cls)) cls = class_getSuperclass(cls);
    return (CFTypeID)cls;
}

CFStringRef CFCopyTypeIDDescription(CFTypeID type) { return HF_RETAINED(NSStringFromClass((Class)type)); }
CFTypeID CFBooleanGetTypeID(void) { return (CFTypeID)[kCFBooleanTrue class]; }
CFTypeID CFNullGetTypeID(void) { return (CFTypeID)[NSNull class]; }

// An allocator has no state, but callers may retain it, so it is an object.
const CFAllocatorRef kCFAllocatorDefault = NULL;
const CFAllocatorRef kCFAllocatorSystemDefault = (CFAllocatorRef) @"kCFAllocatorSystemDefault";
const CFAllocatorRef kCFAllocatorMalloc = (CFAllocatorRef) @"kCFAllocatorMalloc";
const CFAllocatorRef kCFAllocatorNull = (CFAllocatorRef) @"kCFAllocatorNull";

CFAllocatorRef CFAllocatorGetDefault(void) { return kCFAllocatorSystemDefault; }
CFAllocatorRef CFGetAllocator(__unused CFTypeRef object) { return kCFAllocatorSystemDefault; }

void *CFAllocatorAllocate(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint) {
    return CFAllocatorReallocate(allocator, NULL, size, hint);
}

void *CFAllocatorReallocate(CFAllocatorRef allocator, void *memory, CFIndex size, __unused CFOptionFlags hint) {
    if (allocator == kCFAllocatorNull) return NULL;
    if (size > 0) return realloc(memory, (size_t)size);
    free(memory);
    return NULL;
}

void CFAllocatorDeallocate(CFAllocatorRef allocator, void *memory) {
    if (allocator != kCFAllocatorNull) free(memory);
}

void hf_require_cf_range(const char *function, CFRange range, CFIndex count) {
    if (range.location >= 0 && range.length >= 0 && range.length <= count - range.location) return;
    [NSException raise:NSRangeException
                format:@"%s: the range {%ld, %ld} is out of bounds for a length of %ld", function, range.location,
                       range.length, count];
}
