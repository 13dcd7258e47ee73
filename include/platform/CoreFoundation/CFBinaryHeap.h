// Priority queues.
#ifndef __COREFOUNDATION_CFBINARYHEAP__
#define __COREFOUNDATION_CFBINARYHEAP__
#include <CoreFoundation/CFBase.h>

CF_API_BEGIN

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFBinaryHeap *CFBinaryHeapRef;
typedef void (*CFBinaryHeapApplierFunction)(const void *value, void *context);

/// `info` is the last argument of each comparison.
typedef struct {
    CFIndex version;
    void *info;
    const void *(*retain)(const void *info);
    void (*release)(const void *info);
    CFStringRef (*copyDescription)(const void *info);
} CFBinaryHeapCompareContext;

/// Without `compare`, values are ordered by address.
typedef struct {
    CFIndex version;
    const void *(*retain)(CFAllocatorRef allocator, const void *value);
    void (*release)(CFAllocatorRef allocator, const void *value);
    CFStringRef (*copyDescription)(const void *value);
    CFComparisonResult (*compare)(const void *left, const void *right, void *info);
} CFBinaryHeapCallBacks;

CFTypeID CFBinaryHeapGetTypeID(void);
CFBinaryHeapRef CFBinaryHeapCreate(CFAllocatorRef allocator, CFIndex capacity, const CFBinaryHeapCallBacks *callBacks,
                                   const CFBinaryHeapCompareContext *context);
CFIndex CFBinaryHeapGetCount(CFBinaryHeapRef heap);
const void *CFBinaryHeapGetMinimum(CFBinaryHeapRef heap);
Boolean CFBinaryHeapGetMinimumIfPresent(CFBinaryHeapRef heap, const void **value);
/// These go from the least value to the greatest.
void CFBinaryHeapGetValues(CFBinaryHeapRef heap, const void **values);
void CFBinaryHeapApplyFunction(CFBinaryHeapRef heap, CFBinaryHeapApplierFunction function, void *context);
void CFBinaryHeapAddValue(CFBinaryHeapRef heap, const void *value);
void CFBinaryHeapRemoveMinimumValue(CFBinaryHeapRef heap);
void CFBinaryHeapRemoveAllValues(CFBinaryHeapRef heap);

CFIndex CFBinaryHeapGetCountOfValue(CFBinaryHeapRef heap, const void *value);
Boolean CFBinaryHeapContainsValue(CFBinaryHeapRef heap, const void *value);

CF_API_END

#endif
