// CFBinaryHeap: an array in which no value is less than its parent, at (index - 1) / 2.
#import "bridge.h"

@interface HfBinaryHeap : NSObject {
  @public
    CFMutableArrayRef _values;
    CFComparatorFunction _compare;
    CFBinaryHeapCompareContext _context;
}
@end

@implementation HfBinaryHeap
- (void)dealloc {
    CFRelease(_values);
    if (_context.release) _context.release(_context.info);
    [super dealloc];
}
@end

static CFComparisonResult compare_addresses(const void *left, const void *right, __unused void *info) {
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

static CFMutableArrayRef values_of(CFBinaryHeapRef heap) { return ((HfBinaryHeap *)heap)->_values; }

static bool is_less(CFBinaryHeapRef heap, CFIndex left, CFIndex right) {
    HfBinaryHeap *object = (HfBinaryHeap *)heap;
    const void *left_value = CFArrayGetValueAtIndex(object->_values, left);
    const void *right_value = CFArrayGetValueAtIndex(object->_values, right);
    return object->_compare(left_value, right_value, object->_context.info) < 0;
}

CFTypeID CFBinaryHeapGetTypeID(void) { return (CFTypeID)[HfBinaryHeap class]; }

CFBinaryHeapRef CFBinaryHeapCreate(CFAllocatorRef allocator, CFIndex capacity, const CFBinaryHeapCallBacks *callBacks,
                                   const CFBinaryHeapCompareContext *context) {
    CFBinaryHeapCallBacks given = callBacks ? *callBacks : (CFBinaryHeapCallBacks){0};
    CFArrayCallBacks callbacks = {0, given.retain, given.release, given.copyDescription, NULL};
    HfBinaryHeap *heap = [HfBinaryHeap new];
    heap->_values = CFArrayCreateMutable(allocator, capacity, &callbacks);
    heap->_compare = given.compare ?: compare_addresses;
    if (context) heap->_context = *context;
    if (context && context->retain) heap->_context.info = (void *)context->retain(context->info);
    return (CFBinaryHeapRef)heap;
}

CFIndex CFBinaryHeapGetCount(CFBinaryHeapRef heap) { return CFArrayGetCount(values_of(heap)); }

Boolean CFBinaryHeapGetMinimumIfPresent(CFBinaryHeapRef heap, const void **value) {
    if (CFBinaryHeapGetCount(heap) == 0) return false;
    if (value) *value = CFArrayGetValueAtIndex(values_of(heap), 0);
    return true;
}

const void *CFBinaryHeapGetMinimum(CFBinaryHeapRef heap) {
    const void *value = NULL;
    CFBinaryHeapGetMinimumIfPresent(heap, &value);
    return value;
}

// Returns a sorted array that does not retain the values.
static CFArrayRef create_sorted(CFBinaryHeapRef heap) {
    HfBinaryHeap *object = (HfBinaryHeap *)heap;
    CFRange all = CFRangeMake(0, CFBinaryHeapGetCount(heap));
    CFMutableArrayRef sorted = CFArrayCreateMutable(NULL, all.length, NULL);
    CFArrayAppendArray(sorted, object->_values, all);
    CFArraySortValues(sorted, all, object->_compare, object->_context.info);
    return sorted;
}

void CFBinaryHeapGetValues(CFBinaryHeapRef heap, const void **values) {
    CFArrayRef sorted = create_sorted(heap);
    CFArrayGetValues(sorted, CFRangeMake(0, CFArrayGetCount(sorted)), values);
    CFRelease(sorted);
}

void CFBinaryHeapApplyFunction(CFBinaryHeapRef heap, CFBinaryHeapApplierFunction function, void *context) {
    CFArrayRef sorted = create_sorted(heap);
    CFArrayApplyFunction(sorted, CFRangeMake(0, CFArrayGetCount(sorted)), function, context);
    CFRelease(sorted);
}

void CFBinaryHeapAddValue(CFBinaryHeapRef heap, const void *value) {
    CFIndex index = CFBinaryHeapGetCount(heap);
    CFArrayAppendValue(values_of(heap), value);
    while (index > 0) {
        CFIndex parent = (index - 1) / 2;
        if (!is_less(heap, index, parent)) return;
        CFArrayExchangeValuesAtIndices(values_of(heap), index, parent);
        index = parent;
    }
}

void CFBinaryHeapRemoveMinimumValue(CFBinaryHeapRef heap) {
    CFIndex last = CFBinaryHeapGetCount(heap) - 1;
    if (last < 0) return;
    CFArrayExchangeValuesAtIndices(values_of(heap), 0, last);
    for (CFIndex index = 0, child; (child = 2 * index + 1) < last; index = child) {
        if (child + 1 < last && is_less(heap, child + 1, child)) child++;
        if (!is_less(heap, child, index)) break;
        CFArrayExchangeValuesAtIndices(values_of(heap), index, child);
    }
    CFArrayRemoveValueAtIndex(values_of(heap), last);
}

void CFBinaryHeapRemoveAllValues(CFBinaryHeapRef heap) { CFArrayRemoveAllValues(values_of(heap)); }

CFIndex CFBinaryHeapGetCountOfValue(CFBinaryHeapRef heap, const void *value) {
    HfBinaryHeap *object = (HfBinaryHeap *)heap;
    CFIndex count = 0;
    for (CFIndex i = 0; i < CFBinaryHeapGetCount(heap); i++) {
        const void *member = CFArrayGetValueAtIndex(object->_values, i);
        count += member == value || object->_compare(member, value, object->_context.info) == 0;
    }
    return count;
}

Boolean CFBinaryHeapContainsValue(CFBinaryHeapRef heap, const void *value) {
    return CFBinaryHeapGetCountOfValue(heap, value) > 0;
}
