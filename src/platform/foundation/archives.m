#import <Foundation/Foundation.h>

@implementation NSCoder (HoldfastArchives)

- (void)failWithError:(NSError *)error {
    NSDictionary *info = error ? @{NSUnderlyingErrorKey : error} : nil;
    @throw [NSException exceptionWithName:NSInvalidUnarchiveOperationException
                                   reason:error.localizedDescription
                                 userInfo:info];
}

- (void)decodeValueOfObjCType:(const char *)type at:(void *)value size:(NSUInteger)size {
    NSUInteger needed;
    NSGetSizeAndAlignment(type, &needed, NULL);
    if (size != needed)
        [NSException raise:NSInvalidArgumentException
                    format:@"Cannot decode a %s, which has %lu bytes, into %lu", type, needed, size];
    [self decodeValueOfObjCType:type at:value];
}

- (NSArray *)decodeArrayOfObjectsOfClasses:(NSSet *)classes forKey:(NSString *)key {
    return [self decodeObjectOfClasses:[classes setByAddingObject:NSArray.class] forKey:key];
}

- (NSDictionary *)decodeDictionaryWithKeysOfClass:(Class)keyClass objectsOfClass:(Class)cls forKey:(NSString *)key {
    return [self decodeObjectOfClasses:[NSSet setWithObjects:NSDictionary.class, keyClass, cls, nil] forKey:key];
}

@end

// Base's classes send these to any keyed coder, though only its own two have them.
@implementation NSCoder (HoldfastOtherCoders)

- (void)_encodePropertyList:(id)list forKey:(NSString *)key {
    // A mutable string passes itself, which the coder would take for a reference back.
    [self encodeObject:[[list copy] autorelease] forKey:key];
}

- (void)_encodeArrayOfObjects:(NSArray *)objects forKey:(NSString *)key {
    [self encodeObject:objects forKey:key];
}

- (id)_decodePropertyListForKey:(NSString *)key {
    return [self decodeObjectForKey:key];
}

- (id)_decodeArrayOfObjectsForKey:(NSString *)key {
    return [self decodeObjectForKey:key];
}

@end

@implementation NSKeyedUnarchiver (HoldfastArchives)

+ (id)unarchiveTopLevelObjectWithData:(NSData *)data error:(NSError **)error {
    NSKeyedUnarchiver *unarchiver = [[[self alloc] initForReadingFromData:data error:error] autorelease];
    unarchiver.requiresSecureCoding = NO;
    return [unarchiver decodeTopLevelObjectForKey:NSKeyedArchiveRootObjectKey error:error];
}

@end

// A name that nobody has registered is taken for that of a class.
NSValueTransformerName const NSKeyedUnarchiveFromDataTransformerName = @"NSKeyedUnarchiveFromDataTransformer";
NSValueTransformerName const NSSecureUnarchiveFromDataTransformerName = @"NSSecureUnarchiveFromDataTransformer";

@interface NSKeyedUnarchiveFromDataTransformer : NSValueTransformer
@end

@implementation NSKeyedUnarchiveFromDataTransformer

+ (BOOL)allowsReverseTransformation {
    return YES;
}

- (id)transformedValue:(NSData *)data {
    return data ? [NSKeyedUnarchiver unarchiveObjectWithData:data] : nil;
}

- (id)reverseTransformedValue:(id)object {
    return object ? [NSKeyedArchiver archivedDataWithRootObject:object] : nil;
}

@end

@implementation NSSecureUnarchiveFromDataTransformer

+ (NSArray *)allowedTopLevelClasses {
    return @[
        NSArray.class, NSDictionary.class, NSSet.class, NSString.class, NSNumber.class, NSDate.class, NSData.class,
        NSURL.class, NSUUID.class, NSNull.class
    ];
}

+ (BOOL)allowsReverseTransformation {
    return YES;
}

static id unless_failed(id result, NSError *error) {
    if (!result) [NSException raise:NSInvalidUnarchiveOperationException format:@"%@", error];
    return result;
}

- (id)transformedValue:(NSData *)data {
    if (!data) return nil;
    NSError *error = nil;
    NSSet *classes = [NSSet setWithArray:[self.class allowedTopLevelClasses]];
    id object = [NSKeyedUnarchiver unarchivedObjectOfClasses:classes fromData:data error:&error];
    return unless_failed(object, error);
}

- (id)reverseTransformedValue:(id)object {
    if (!object) return nil;
    NSError *error = nil;
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:YES error:&error];
    return unless_failed(data, error);
}

@end
