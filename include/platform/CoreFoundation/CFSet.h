// Sets of objects or, with other callbacks, of any pointers. A capacity is only a hint.
#ifndef __COREFOUNDATION_CFSET__
#define __COREFOUNDATION_CFSET__
#include <CoreFoundation/CFBase.h>

CF_API_BEGIN

typedef const struct CF_BRIDGED_TYPE(NSSet) __CFSet *CFSetRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableSet) __CFSet *CFMutableSetRef;

typedef const void *(*CFSetRetainCallBack)(CFAllocatorRef allocator, const void *value);
typedef void (*CFSetReleaseCallBack)(CFAllocatorRef allocator, const void *value);
typedef CFStringRef (*CFSetCopyDescriptionCallBack)(const void *value);
typedef Boolean (*CFSetEqualCallBack)(const void *left, const void *right);
typedef CFHashCode (*CFSetHashCallBack)(const void *value);
typedef void (*CFSetApplierFunction)(const void *value, void *context);

/// Any callback may be null, and so may the pointer to them. Values are then not counted, and compared by address.
typedef struct {
    CFIndex version;
    CFSetRetainCallBack retain;
    CFSetReleaseCallBack release;
    CFSetCopyDescriptionCallBack copyDescription;
    CFSetEqualCallBack equal;
    CFSetHashCallBack hash;
} CFSetCallBacks;
extern const CFSetCallBacks kCFTypeSetCallBacks, kCFCopyStringSetCallBacks;

CFTypeID CFSetGetTypeID(void);
CFSetRef CFSetCreate(CFAllocatorRef allocator, const void **values, CFIndex count, const CFSetCallBacks *callBacks);
CFSetRef CFSetCreateCopy(CFAllocatorRef allocator, CFSetRef set);
CFMutableSetRef CFSetCreateMutable(CFAllocatorRef allocator, CFIndex capacity, const CFSetCallBacks *callBacks);
CFMutableSetRef CFSetCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFSetRef set);

CFIndex CFSetGetCount(CFSetRef set);
const void *CFSetGetValue(CFSetRef set, const void *value);
Boolean CFSetGetValueIfPresent(CFSetRef set, const void *value, const void **member);
Boolean CFSetContainsValue(CFSetRef set, const void *value);
CFIndex CFSetGetCountOfValue(CFSetRef set, const void *value);
void CFSetGetValues(CFSetRef set, const void **values);
void CFSetApplyFunction(CFSetRef set, CFSetApplierFunction function, void *context);

/// Add acts only if no member is equal to the value, Replace only if one is, and Set in both cases.
void CFSetAddValue(CFMutableSetRef set, const void *value);
void CFSetReplaceValue(CFMutableSetRef set, const void *value);
void CFSetSetValue(CFMutableSetRef set, const void *value);
void CFSetRemoveValue(CFMutableSetRef set, const void *value);
void CFSetRemoveAllValues(CFMutableSetRef set);

CF_API_END

#endif
