// CFDictionary. Even with the standard callbacks, it differs from Foundation's own by retaining keys without copying.
#import "table.h"

// What the functions below need besides Foundation's methods, which refuse null and copy keys.
@interface NSDictionary (HfCoreFoundation)
- (bool)hf_getValue:(const void **)value forKey:(const void *)key;
- (void)hf_each:(void (^NS_NOESCAPE)(const void *key, const void *value))visit;
- (const Callbacks *)hf_valueCallbacks;
@end

@interface NSMutableDictionary (HfCoreFoundation)
- (void)hf_setValue:(const void *)value forKey:(const void *)key;
@end

@implementation NSDictionary (HfCoreFoundation)
- (bool)hf_getValue:(const void **)value forKey:(const void *)key {
    id object = [self objectForKey:(id)key];
    if (object && value) *value = object;
    return object != nil;
}

- (void)hf_each:(void (^NS_NOESCAPE)(const void *key, const void *value))visit {
    for (id key in self) visit(key, [self objectForKey:key]);
}

- (const Callbacks *)hf_valueCallbacks {
    return &kCFTypeSetCallBacks;
}
@end

@implementation NSMutableDictionary (HfCoreFoundation)
- (void)hf_setValue:(const void *)value forKey:(const void *)key {
    [self setObject:(id)value forKey:(id)key];
}
@end

@interface HfCallbackDictionary : NSMutableDictionary {
  @public
    Table *_table;
}
@end

static HfCallbackDictionary *allocate_dictionary(void) {
    return (HfCallbackDictionary *)NSAllocateObject([HfCallbackDictionary class], 0, NULL);
}

@implementation HfCallbackDictionary

// Foundation makes derived dictionaries with [[self class] alloc], and fills them with objects.
+ (id)allocWithZone:(NSZone *)zone {
    return (id)[NSMutableDictionary allocWithZone:zone];
}

- (void)dealloc {
    hf_table_destroy(_table);
    [super dealloc];
}

- (bool)hf_getValue:(const void **)value forKey:(const void *)key {
    return hf_table_find(_table, key, NULL, value);
}

- (void)hf_each:(void (^NS_NOESCAPE)(const void *key, const void *value))visit {
    hf_table_each(_table, visit);
}

- (const Callbacks *)hf_valueCallbacks {
    return hf_table_value_callbacks(_table);
}

- (void)hf_setValue:(const void *)value forKey:(const void *)key {
    hf_table_set(_table, key, value);
}

- (NSUInteger)count {
    return hf_table_count(_table);
}

- (id)objectForKey:(id)key {
    return (id)CFDictionaryGetValue((CFDictionaryRef)self, key);
}

- (NSEnumerator *)keyEnumerator {
    return hf_table_enumerator(_table, false);
}

- (NSEnumerator *)objectEnumerator {
    return hf_table_enumerator(_table, true);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id[])buffer count:(NSUInteger)room {
    return hf_table_fast_enumerate(_table, state, buffer, room);
}

// The method's contract is to copy the key. Where the table does not own its keys, nobody would own the copy.
- (void)setObject:(id)object forKey:(id)key {
    hf_require_object(self, _cmd, object);
    hf_require_object(self, _cmd, key);
    bool copies = hf_holds_objects(hf_table_key_callbacks(_table));
    hf_table_set(_table, copies ? [[key copyWithZone:NULL] autorelease] : key, object);
}

- (void)removeObjectForKey:(id)key {
    hf_table_remove(_table, key);
}

- (void)removeAllObjects {
    hf_table_remove_all(_table);
}

- (id)mutableCopyWithZone:(__unused NSZone *)zone {
    HfCallbackDictionary *copy = allocate_dictionary();
    copy->_table = hf_table_copy(copy, _table);
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    HfCallbackDictionary *copy = [self mutableCopyWithZone:zone];
    hf_table_make_immutable(copy->_table);
    return copy;
}

- (BOOL)isEqualToDictionary:(NSDictionary *)other {
    __block bool isEqual = other.count == self.count;
    hf_table_each(_table, ^(const void *key, const void *value) {
        const void *otherValue;
        isEqual = isEqual && [other hf_getValue:&otherValue forKey:key] &&
                  hf_values_equal([self hf_valueCallbacks], value, otherValue);
    });
    return isEqual;
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    const Callbacks *values = [self hf_valueCallbacks];
    NSMutableDictionary *shown = [NSMutableDictionary dictionary];
    hf_table_each(_table, ^(const void *key, const void *value) {
        NSString *name = hf_describe_value(hf_table_key_callbacks(_table), key);
        shown[name] = hf_holds_objects(values) ? (id)value : hf_describe_value(values, value);
    });
    return [shown descriptionWithLocale:locale indent:level];
}

@end

CFTypeID CFDictionaryGetTypeID(void) { return (CFTypeID)[NSDictionary class]; }

CFMutableDictionaryRef CFDictionaryCreateMutable(__unused CFAllocatorRef allocator, __unused CFIndex capacity,
                                                 const CFDictionaryKeyCallBacks *keyCallBacks,
                                                 const CFDictionaryValueCallBacks *valueCallBacks) {
    Callbacks keys = HF_CALLBACKS(keyCallBacks);
    Callbacks values = HF_CALLBACKS(valueCallBacks);
    HfCallbackDictionary *dictionary = allocate_dictionary();
    dictionary->_table = hf_table_create(dictionary, &keys, &values);
    return (CFMutableDictionaryRef)dictionary;
}

CFDictionaryRef CFDictionaryCreate(CFAllocatorRef allocator, const void **keys, const void **values, CFIndex count,
                                   const CFDictionaryKeyCallBacks *keyCallBacks,
                                   const CFDictionaryValueCallBacks *valueCallBacks) {
    CFMutableDictionaryRef dictionary = CFDictionaryCreateMutable(allocator, count, keyCallBacks, valueCallBacks);
    for (CFIndex i = 0; i < count; i++) CFDictionaryAddValue(dictionary, keys[i], values[i]);
    hf_table_make_immutable(((HfCallbackDictionary *)(id)dictionary)->_table);
    return dictionary;
}

CFDictionaryRef CFDictionaryCreateCopy(__unused CFAllocatorRef allocator, CFDictionaryRef dictionary) {
    return HF_RETAINED([[(NSDictionary *)dictionary copy] autorelease]);
}

CFMutableDictionaryRef CFDictionaryCreateMutableCopy(__unused CFAllocatorRef allocator, __unused CFIndex capacity,
                                                     CFDictionaryRef dictionary) {
    return HF_RETAINED([[(NSDictionary *)dictionary mutableCopy] autorelease]);
}

CFIndex CFDictionaryGetCount(CFDictionaryRef dictionary) { return (CFIndex)[(NSDictionary *)dictionary count]; }

Boolean CFDictionaryGetValueIfPresent(CFDictionaryRef dictionary, const void *key, const void **value) {
    return [(NSDictionary *)dictionary hf_getValue:value forKey:key];
}

const void *CFDictionaryGetValue(CFDictionaryRef dictionary, const void *key) {
    const void *value = NULL;
    CFDictionaryGetValueIfPresent(dictionary, key, &value);
    return value;
}

Boolean CFDictionaryContainsKey(CFDictionaryRef dictionary, const void *key) {
    return CFDictionaryGetValueIfPresent(dictionary, key, NULL);
}

CFIndex CFDictionaryGetCountOfKey(CFDictionaryRef dictionary, const void *key) {
    return CFDictionaryContainsKey(dictionary, key);
}

CFIndex CFDictionaryGetCountOfValue(CFDictionaryRef dictionary, const void *value) {
    const Callbacks *callbacks = [(NSDictionary *)dictionary hf_valueCallbacks];
    __block CFIndex count = 0;
    [(NSDictionary *)dictionary hf_each:^(__unused const void *key, const void *stored) {
        count += hf_values_equal(callbacks, value, stored);
    }];
    return count;
}

Boolean CFDictionaryContainsValue(CFDictionaryRef dictionary, const void *value) {
    return CFDictionaryGetCountOfValue(dictionary, value) > 0;
}

void CFDictionaryGetKeysAndValues(CFDictionaryRef dictionary, const void **keys, const void **values) {
    __block CFIndex index = 0;
    [(NSDictionary *)dictionary hf_each:^(const void *key, const void *value) {
        if (keys) keys[index] = key;
        if (values) values[index] = value;
        index++;
    }];
}

void CFDictionaryApplyFunction(CFDictionaryRef dictionary, CFDictionaryApplierFunction function, void *context) {
    [(NSDictionary *)dictionary hf_each:^(const void *key, const void *value) {
        function(key, value, context);
    }];
}

void CFDictionarySetValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    [(NSMutableDictionary *)dictionary hf_setValue:value forKey:key];
}

void CFDictionaryAddValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    if (!CFDictionaryContainsKey(dictionary, key)) CFDictionarySetValue(dictionary, key, value);
}

void CFDictionaryReplaceValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    if (CFDictionaryContainsKey(dictionary, key)) CFDictionarySetValue(dictionary, key, value);
}

void CFDictionaryRemoveValue(CFMutableDictionaryRef dictionary, const void *key) {
    [(NSMutableDictionary *)dictionary removeObjectForKey:(id)key];
}

void CFDictionaryRemoveAllValues(CFMutableDictionaryRef dictionary) {
    [(NSMutableDictionary *)dictionary removeAllObjects];
}
