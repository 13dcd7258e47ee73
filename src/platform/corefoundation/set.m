// CFSet. A set with the standard callbacks is one of Foundation's own, and any other is an HfCallbackSet.
#import "table.h"

// What the functions below need besides Foundation's methods, which refuse null and never replace a member.
@interface NSSet (HfCoreFoundation)
- (bool)hf_getMember:(const void **)member equalTo:(const void *)value;
@end

@interface NSMutableSet (HfCoreFoundation)
- (void)hf_setValue:(const void *)value;
@end

@implementation NSSet (HfCoreFoundation)
- (bool)hf_getMember:(const void **)member equalTo:(const void *)value {
    id object = [self member:(id)value];
    if (object && member) *member = object;
    return object != nil;
}
@end

@implementation NSMutableSet (HfCoreFoundation)
- (void)hf_setValue:(const void *)value {
    id member = [self member:(id)value];
    if (member && member == value) return;
    // The member may be the value's only owner.
    id object = [(id)value retain];
    if (member) [self removeObject:member];
    [self addObject:object];
    [object release];
}
@end

@interface HfCallbackSet : NSMutableSet {
  @public
    Table *_table;
}
@end

static HfCallbackSet *allocate_set(void) { return (HfCallbackSet *)NSAllocateObject([HfCallbackSet class], 0, NULL); }

@implementation HfCallbackSet

// Foundation makes derived sets with [[self class] alloc], and fills them with objects.
+ (id)allocWithZone:(NSZone *)zone {
    return (id)[NSMutableSet allocWithZone:zone];
}

- (void)dealloc {
    hf_table_destroy(_table);
    [super dealloc];
}

- (bool)hf_getMember:(const void **)member equalTo:(const void *)value {
    return hf_table_find(_table, value, member, NULL);
}

- (void)hf_setValue:(const void *)value {
    hf_table_set(_table, value, NULL);
}

- (NSUInteger)count {
    return hf_table_count(_table);
}

- (id)member:(id)object {
    return (id)CFSetGetValue((CFSetRef)self, object);
}

- (NSEnumerator *)objectEnumerator {
    return hf_table_enumerator(_table, false);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id[])buffer count:(NSUInteger)room {
    return hf_table_fast_enumerate(_table, state, buffer, room);
}

- (void)addObject:(id)object {
    hf_require_object(self, _cmd, object);
    CFSetAddValue((CFMutableSetRef)self, object);
}

- (void)removeObject:(id)object {
    hf_table_remove(_table, object);
}

- (void)removeAllObjects {
    hf_table_remove_all(_table);
}

- (id)mutableCopyWithZone:(__unused NSZone *)zone {
    HfCallbackSet *copy = allocate_set();
    copy->_table = hf_table_copy(copy, _table);
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    HfCallbackSet *copy = [self mutableCopyWithZone:zone];
    hf_table_make_immutable(copy->_table);
    return copy;
}

- (BOOL)isEqualToSet:(NSSet *)other {
    if (other.count != self.count) return NO;
    for (id value in self)
        if (![other hf_getMember:NULL equalTo:value]) return NO;
    return YES;
}

- (NSString *)descriptionWithLocale:(id)locale {
    NSMutableArray *descriptions = [NSMutableArray array];
    for (id value in self) [descriptions addObject:hf_describe_value(hf_table_key_callbacks(_table), value)];
    return [descriptions descriptionWithLocale:locale];
}

@end

static bool are_standard(const CFSetCallBacks *callbacks) {
    return callbacks && memcmp(callbacks, &kCFTypeSetCallBacks, sizeof *callbacks) == 0;
}

CFTypeID CFSetGetTypeID(void) { return (CFTypeID)[NSSet class]; }

CFMutableSetRef CFSetCreateMutable(__unused CFAllocatorRef allocator, __unused CFIndex capacity,
                                   const CFSetCallBacks *callBacks) {
    if (are_standard(callBacks)) return (CFMutableSetRef)[NSMutableSet new];
    Callbacks callbacks = HF_CALLBACKS(callBacks);
    HfCallbackSet *set = allocate_set();
    set->_table = hf_table_create(set, &callbacks, &(Callbacks){0});
    return (CFMutableSetRef)set;
}

CFSetRef CFSetCreate(CFAllocatorRef allocator, const void **values, CFIndex count, const CFSetCallBacks *callBacks) {
    if (are_standard(callBacks)) return (CFSetRef)[[NSSet alloc] initWithObjects:(id *)values count:(NSUInteger)count];
    CFMutableSetRef set = CFSetCreateMutable(allocator, count, callBacks);
    for (CFIndex i = 0; i < count; i++) CFSetAddValue(set, values[i]);
    hf_table_make_immutable(((HfCallbackSet *)(id)set)->_table);
    return set;
}

CFSetRef CFSetCreateCopy(__unused CFAllocatorRef allocator, CFSetRef set) {
    return HF_RETAINED([[(NSSet *)set copy] autorelease]);
}

CFMutableSetRef CFSetCreateMutableCopy(__unused CFAllocatorRef allocator, __unused CFIndex capacity, CFSetRef set) {
    return HF_RETAINED([[(NSSet *)set mutableCopy] autorelease]);
}

CFIndex CFSetGetCount(CFSetRef set) { return (CFIndex)[(NSSet *)set count]; }

Boolean CFSetGetValueIfPresent(CFSetRef set, const void *value, const void **member) {
    return [(NSSet *)set hf_getMember:member equalTo:value];
}

const void *CFSetGetValue(CFSetRef set, const void *value) {
    const void *member = NULL;
    CFSetGetValueIfPresent(set, value, &member);
    return member;
}

Boolean CFSetContainsValue(CFSetRef set, const void *value) { return CFSetGetValueIfPresent(set, value, NULL); }
CFIndex CFSetGetCountOfValue(CFSetRef set, const void *value) { return CFSetContainsValue(set, value); }

void CFSetGetValues(CFSetRef set, const void **values) {
    for (id value in (NSSet *)set) *values++ = value;
}

void CFSetApplyFunction(CFSetRef set, CFSetApplierFunction function, void *context) {
    for (id value in (NSSet *)set) function(value, context);
}

void CFSetSetValue(CFMutableSetRef set, const void *value) { [(NSMutableSet *)set hf_setValue:value]; }

void CFSetAddValue(CFMutableSetRef set, const void *value) {
    if (!CFSetContainsValue(set, value)) CFSetSetValue(set, value);
}

void CFSetReplaceValue(CFMutableSetRef set, const void *value) {
    if (CFSetContainsValue(set, value)) CFSetSetValue(set, value);
}

void CFSetRemoveValue(CFMutableSetRef set, const void *value) { [(NSMutableSet *)set removeObject:(id)value]; }
void CFSetRemoveAllValues(CFMutableSetRef set) { [(NSMutableSet *)set removeAllObjects]; }
