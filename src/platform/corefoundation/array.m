// CFArray. An array with the standard callbacks is one of Foundation's own, and any other is an HfCallbackArray.
#import "callbacks.h"

#define GSI_ARRAY_TYPES GSUNION_PTR
#define GSI_ARRAY_NO_RETAIN 1
#define GSI_ARRAY_NO_RELEASE 1
#define GSI_ARRAY_CHECKS 0
#import <GNUstepBase/GSIArray.h>

// What the functions below need besides Foundation's methods, which refuse null.
@interface NSArray (HfCoreFoundation)
- (const Callbacks *)hf_callbacks;
@end

@interface NSMutableArray (HfCoreFoundation)
- (void)hf_insertValue:(const void *)value atIndex:(NSUInteger)index;
- (void)hf_setValue:(const void *)value atIndex:(NSUInteger)index;
@end

@implementation NSArray (HfCoreFoundation)
- (const Callbacks *)hf_callbacks {
    return &kCFTypeSetCallBacks;
}
@end

@implementation NSMutableArray (HfCoreFoundation)
- (void)hf_insertValue:(const void *)value atIndex:(NSUInteger)index {
    [self insertObject:(id)value atIndex:index];
}

- (void)hf_setValue:(const void *)value atIndex:(NSUInteger)index {
    [self replaceObjectAtIndex:index withObject:(id)value];
}
@end

@interface HfCallbackArray : NSMutableArray {
  @public
    GSIArray_t _values;
    Callbacks _callbacks;
    unsigned long _mutations;
    bool _isMutable;
}
@end

static HfCallbackArray *new_array(const Callbacks *callbacks) {
    HfCallbackArray *array = (HfCallbackArray *)NSAllocateObject([HfCallbackArray class], 0, NULL);
    GSIArrayInitWithZoneAndCapacity(&array->_values, NSDefaultMallocZone(), 0);
    array->_callbacks = *callbacks;
    array->_isMutable = true;
    return array;
}

@implementation HfCallbackArray

// Foundation makes derived arrays with [[self class] alloc], and fills them with objects.
+ (id)allocWithZone:(NSZone *)zone {
    return (id)[NSMutableArray allocWithZone:zone];
}

- (void)dealloc {
    _isMutable = true;
    [self removeAllObjects];
    GSIArrayEmpty(&_values);
    [super dealloc];
}

- (const Callbacks *)hf_callbacks {
    return &_callbacks;
}

- (NSUInteger)count {
    return GSIArrayCount(&_values);
}

- (void **)slotAtIndex:(NSUInteger)index {
    hf_require_cf_range("CFArray", CFRangeMake((CFIndex)index, 1), GSIArrayCount(&_values));
    return &GSIArrayItems(&_values)[index].ptr;
}

- (id)objectAtIndex:(NSUInteger)index {
    return *[self slotAtIndex:index];
}

- (NSUInteger)indexOfObject:(id)object {
    CFIndex index = CFArrayGetFirstIndexOfValue((CFArrayRef)self, CFRangeMake(0, (CFIndex)self.count), object);
    return index == kCFNotFound ? NSNotFound : (NSUInteger)index;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(__unused id[])buffer
                                    count:(__unused NSUInteger)room {
    if (state->state) return 0;
    state->state = 1;
    state->itemsPtr = (id *)GSIArrayItems(&_values);
    state->mutationsPtr = &_mutations;
    return self.count;
}

- (void)willChange {
    hf_require_mutable(self, _isMutable);
    _mutations++;
}

- (void)hf_insertValue:(const void *)value atIndex:(NSUInteger)index {
    hf_require_cf_range("CFArray", CFRangeMake((CFIndex)index, 0), GSIArrayCount(&_values));
    [self willChange];
    GSIArrayItem item = {.ptr = (void *)hf_retain_value(&_callbacks, value)};
    GSIArrayInsertItem(&_values, item, (unsigned)index);
}

- (void)hf_setValue:(const void *)value atIndex:(NSUInteger)index {
    void **slot = [self slotAtIndex:index];
    [self willChange];
    const void *old = *slot;
    *slot = (void *)hf_retain_value(&_callbacks, value);
    hf_release_value(&_callbacks, old);
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    hf_require_object(self, _cmd, object);
    [self hf_insertValue:object atIndex:index];
}

- (void)addObject:(id)object {
    [self insertObject:object atIndex:self.count];
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
    hf_require_object(self, _cmd, object);
    [self hf_setValue:object atIndex:index];
}

- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second {
    void **left = [self slotAtIndex:first];
    void **right = [self slotAtIndex:second];
    [self willChange];
    void *value = *left;
    *left = *right;
    *right = value;
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    const void *old = *[self slotAtIndex:index];
    [self willChange];
    GSIArrayRemoveItemAtIndex(&_values, (unsigned)index);
    hf_release_value(&_callbacks, old);
}

- (void)removeAllObjects {
    while (self.count > 0) [self removeObjectAtIndex:self.count - 1];
}

- (id)mutableCopyWithZone:(__unused NSZone *)zone {
    HfCallbackArray *copy = new_array(&_callbacks);
    CFArrayAppendArray((CFMutableArrayRef)copy, (CFArrayRef)self, CFRangeMake(0, (CFIndex)self.count));
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    HfCallbackArray *copy = [self mutableCopyWithZone:zone];
    copy->_isMutable = false;
    return copy;
}

- (BOOL)isEqualToArray:(NSArray *)other {
    if (other.count != self.count) return NO;
    for (NSUInteger i = 0; i < self.count; i++)
        if (!hf_values_equal(&_callbacks, self[i], other[i])) return NO;
    return YES;
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSMutableArray *descriptions = [NSMutableArray array];
    for (id value in self) [descriptions addObject:hf_describe_value(&_callbacks, value)];
    return [descriptions descriptionWithLocale:locale indent:level];
}

@end

static bool are_standard(const CFArrayCallBacks *callbacks) {
    return callbacks && memcmp(callbacks, &kCFTypeArrayCallBacks, sizeof *callbacks) == 0;
}

CFTypeID CFArrayGetTypeID(void) { return (CFTypeID)[NSArray class]; }

CFMutableArrayRef CFArrayCreateMutable(__unused CFAllocatorRef allocator, __unused CFIndex capacity,
                                       const CFArrayCallBacks *callBacks) {
    if (are_standard(callBacks)) return (CFMutableArrayRef)[NSMutableArray new];
    Callbacks callbacks = HF_CALLBACKS(callBacks);
    return (CFMutableArrayRef)new_array(&callbacks);
}

CFArrayRef CFArrayCreate(CFAllocatorRef allocator, const void **values, CFIndex count,
                         const CFArrayCallBacks *callBacks) {
    if (are_standard(callBacks))
        return (CFArrayRef)[[NSArray alloc] initWithObjects:(id *)values count:(NSUInteger)count];
    CFMutableArrayRef array = CFArrayCreateMutable(allocator, count, callBacks);
    CFArrayReplaceValues(array, CFRangeMake(0, 0), values, count);
    ((HfCallbackArray *)(id)array)->_isMutable = false;
    return array;
}

CFArrayRef CFArrayCreateCopy(__unused CFAllocatorRef allocator, CFArrayRef array) {
    return (CFArrayRef)[(NSArray *)array copy];
}

CFMutableArrayRef CFArrayCreateMutableCopy(__unused CFAllocatorRef allocator, __unused CFIndex capacity,
                                           CFArrayRef array) {
    return (CFMutableArrayRef)[(NSArray *)array mutableCopy];
}

CFIndex CFArrayGetCount(CFArrayRef array) { return (CFIndex)[(NSArray *)array count]; }

const void *CFArrayGetValueAtIndex(CFArrayRef array, CFIndex index) {
    return [(NSArray *)array objectAtIndex:(NSUInteger)index];
}

void CFArrayGetValues(CFArrayRef array, CFRange range, const void **values) {
    hf_require_cf_range(__func__, range, CFArrayGetCount(array));
    for (CFIndex i = 0; i < range.length; i++) values[i] = CFArrayGetValueAtIndex(array, range.location + i);
}

static bool has_value_at(CFArrayRef array, CFIndex index, const void *value) {
    return hf_values_equal([(NSArray *)array hf_callbacks], value, CFArrayGetValueAtIndex(array, index));
}

CFIndex CFArrayGetFirstIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    for (CFIndex i = range.location; i < range.location + range.length; i++)
        if (has_value_at(array, i, value)) return i;
    return kCFNotFound;
}

CFIndex CFArrayGetLastIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    for (CFIndex i = range.location + range.length - 1; i >= range.location; i--)
        if (has_value_at(array, i, value)) return i;
    return kCFNotFound;
}

CFIndex CFArrayGetCountOfValue(CFArrayRef array, CFRange range, const void *value) {
    CFIndex count = 0;
    for (CFIndex i = range.location; i < range.location + range.length; i++) count += has_value_at(array, i, value);
    return count;
}

Boolean CFArrayContainsValue(CFArrayRef array, CFRange range, const void *value) {
    return CFArrayGetFirstIndexOfValue(array, range, value) != kCFNotFound;
}

CFIndex CFArrayBSearchValues(CFArrayRef array, CFRange range, const void *value, CFComparatorFunction compare,
                             void *context) {
    CFIndex low = range.location;
    CFIndex high = range.location + range.length;
    while (low < high) {
        CFIndex middle = low + (high - low) / 2;
        if (compare(CFArrayGetValueAtIndex(array, middle), value, context) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void CFArrayApplyFunction(CFArrayRef array, CFRange range, CFArrayApplierFunction function, void *context) {
    for (CFIndex i = 0; i < range.length; i++) function(CFArrayGetValueAtIndex(array, range.location + i), context);
}

void CFArrayInsertValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    [(NSMutableArray *)array hf_insertValue:value atIndex:(NSUInteger)index];
}

void CFArrayAppendValue(CFMutableArrayRef array, const void *value) {
    CFArrayInsertValueAtIndex(array, CFArrayGetCount(array), value);
}

void CFArrayAppendArray(CFMutableArrayRef array, CFArrayRef other, CFRange range) {
    hf_require_cf_range(__func__, range, CFArrayGetCount(other));
    for (CFIndex i = 0; i < range.length; i++)
        CFArrayAppendValue(array, CFArrayGetValueAtIndex(other, range.location + i));
}

void CFArraySetValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    if (index == CFArrayGetCount(array))
        CFArrayAppendValue(array, value);
    else
        [(NSMutableArray *)array hf_setValue:value atIndex:(NSUInteger)index];
}

void CFArrayExchangeValuesAtIndices(CFMutableArrayRef array, CFIndex first, CFIndex second) {
    [(NSMutableArray *)array exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second];
}

static void reverse(CFMutableArrayRef array, CFIndex start, CFIndex end) {
    for (end--; start < end; start++, end--) CFArrayExchangeValuesAtIndices(array, start, end);
}

// The new values may be among the old, so they are added first. Reversals then turn [old, rest, new] into
// [new, rest, old] in linear time, and the old are dropped from the end.
void CFArrayReplaceValues(CFMutableArrayRef array, CFRange range, const void **values, CFIndex count) {
    CFIndex old_count = CFArrayGetCount(array);
    hf_require_cf_range(__func__, range, old_count);
    for (CFIndex i = 0; i < count; i++) CFArrayAppendValue(array, values[i]);
    CFIndex end = old_count + count;
    reverse(array, range.location, end);
    reverse(array, range.location, range.location + count);
    reverse(array, range.location + count, end - range.length);
    for (CFIndex i = 1; i <= range.length; i++) CFArrayRemoveValueAtIndex(array, end - i);
}

void CFArrayRemoveValueAtIndex(CFMutableArrayRef array, CFIndex index) {
    [(NSMutableArray *)array removeObjectAtIndex:(NSUInteger)index];
}

void CFArrayRemoveAllValues(CFMutableArrayRef array) { [(NSMutableArray *)array removeAllObjects]; }

void CFArraySortValues(CFMutableArrayRef array, CFRange range, CFComparatorFunction compare, void *context) {
    hf_require_cf_range(__func__, range, CFArrayGetCount(array));
    if (range.length < 2) return;
    const void **values = hf_allocated(calloc((size_t)range.length, sizeof *values));
    CFArrayGetValues(array, range, values);
    qsort_b(values, (size_t)range.length, sizeof *values, ^(const void *left, const void *right) {
        CFComparisonResult order = compare(*(const void *const *)left, *(const void *const *)right, context);
        return (order > 0) - (order < 0);
    });
    CFArrayReplaceValues(array, range, values, range.length);
    free(values);
}
