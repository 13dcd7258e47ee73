// What all of Core Foundation's types share. Each of its objects is an Objective-C object, most of them Foundation's.
//
// A function named ...Create... or ...Copy... returns a reference that the caller must release. The allocator that it
// takes has no effect, since objects come from the runtime's heap.
#ifndef __COREFOUNDATION_CFBASE__
#define __COREFOUNDATION_CFBASE__
#include <CoreFoundation/CFAvailability.h>
#include <MacTypes.h>
#include <stdarg.h>
#include <stddef.h>

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

#define CF_EXPORT extern
#define CF_EXTERN_C_BEGIN OBJC_LINKAGE_BEGIN
#define CF_EXTERN_C_END OBJC_LINKAGE_END
#define CF_INLINE static __inline__ __attribute__((always_inline, unused))
#define CF_NOESCAPE OBJC_NOESCAPE
#define CF_NO_TAIL_CALL OBJC_NOT_TAIL_CALLED
#define CF_WARN_UNUSED_RESULT __attribute__((warn_unused_result))
#define CF_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE

#ifdef __clang__
#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define CF_CONSUMED __attribute__((cf_consumed))
#define CF_BRIDGED_TYPE(Class) __attribute__((objc_bridge(Class)))
#define CF_BRIDGED_MUTABLE_TYPE(Class) __attribute__((objc_bridge_mutable(Class)))
#define CF_FORMAT_FUNCTION(format_index, first) __attribute__((format(CFString, format_index, first)))
#define CF_FORMAT_ARGUMENT(index) __attribute__((format_arg(index)))
#define CF_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define CF_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
// Between these two, ARC reads from a function's name who owns its result, so that a ...Get... needs no __bridge.
#define CF_IMPLICIT_BRIDGING_ENABLED _Pragma("clang arc_cf_code_audited begin")
#define CF_IMPLICIT_BRIDGING_DISABLED _Pragma("clang arc_cf_code_audited end")
#else
#define CF_RETURNS_RETAINED
#define CF_RETURNS_NOT_RETAINED
#define CF_CONSUMED
#define CF_BRIDGED_TYPE(Class)
#define CF_BRIDGED_MUTABLE_TYPE(Class)
#define CF_FORMAT_FUNCTION(format_index, first)
#define CF_FORMAT_ARGUMENT(index)
#define CF_ASSUME_NONNULL_BEGIN
#define CF_ASSUME_NONNULL_END
#define CF_IMPLICIT_BRIDGING_ENABLED
#define CF_IMPLICIT_BRIDGING_DISABLED
#endif
#define CF_RELEASES_ARGUMENT CF_CONSUMED

#define CF_API_BEGIN CF_EXTERN_C_BEGIN CF_IMPLICIT_BRIDGING_ENABLED
#define CF_API_END CF_IMPLICIT_BRIDGING_DISABLED CF_EXTERN_C_END

#ifdef __OBJC__
// The classes that the types are bridged to, so that clang can check casts.
@class NSArray, NSCharacterSet, NSData, NSDate, NSDictionary, NSError, NSLocale, NSNull, NSNumber, NSSet, NSString;
@class NSMutableArray, NSMutableData, NSMutableDictionary, NSMutableSet, NSMutableString, NSTimer, NSURL;
#endif

CF_API_BEGIN

typedef long CFIndex;
typedef unsigned long CFTypeID;
typedef unsigned long CFOptionFlags;
typedef unsigned long CFHashCode;

typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef CF_BRIDGED_TYPE(id) CFTypeRef CFPropertyListRef;
typedef const struct CF_BRIDGED_TYPE(NSString) __CFString *CFStringRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableString) __CFString *CFMutableStringRef;
typedef const struct CF_BRIDGED_TYPE(NSNull) __CFNull *CFNullRef;
typedef const struct CF_BRIDGED_TYPE(id) __CFAllocator *CFAllocatorRef;

typedef CF_ENUM(CFIndex, CFComparisonResult) { kCFCompareLessThan = -1, kCFCompareEqualTo, kCFCompareGreaterThan };
typedef CFComparisonResult (*CFComparatorFunction)(const void *left, const void *right, void *context);

enum { kCFNotFound = -1L };

typedef struct {
    CFIndex location;
    CFIndex length;
} CFRange;

CF_INLINE CFRange CFRangeMake(CFIndex location, CFIndex length) {
    CFRange range = {location, length};
    return range;
}

extern const CFNullRef kCFNull;
CFTypeID CFNullGetTypeID(void);

/// All of these but kCFAllocatorNull stand for malloc. That one allocates and frees nothing.
extern const CFAllocatorRef kCFAllocatorDefault, kCFAllocatorSystemDefault, kCFAllocatorMalloc, kCFAllocatorNull;
CFAllocatorRef CFAllocatorGetDefault(void);
CFAllocatorRef CFGetAllocator(CFTypeRef object);
void *CFAllocatorAllocate(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint);
void *CFAllocatorReallocate(CFAllocatorRef allocator, void *memory, CFIndex size, CFOptionFlags hint);
void CFAllocatorDeallocate(CFAllocatorRef allocator, void *memory);

CFTypeID CFGetTypeID(CFTypeRef object);
CFStringRef CFCopyTypeIDDescription(CFTypeID type);
Boolean CFEqual(CFTypeRef left, CFTypeRef right);
CFHashCode CFHash(CFTypeRef object);
CFStringRef CFCopyDescription(CFTypeRef object);
/// Prints the description to standard error.
void CFShow(CFTypeRef object);
CFIndex CFGetRetainCount(CFTypeRef object);

CF_IMPLICIT_BRIDGING_DISABLED

/// Like messages, these do nothing to null.
CFTypeRef CFRetain(CFTypeRef object);
void CFRelease(CFTypeRef object);
CFTypeRef CFAutorelease(CFTypeRef CF_RELEASES_ARGUMENT object);
/// There is no garbage collector, so this only returns the object.
CF_INLINE CFTypeRef CFMakeCollectable(CFTypeRef object) { return object; }

CF_EXTERN_C_END

#endif
