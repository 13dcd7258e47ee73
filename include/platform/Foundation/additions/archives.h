// The ways of unarchiving that GNUstep Base lacks.
#pragma once

@interface NSCoder (HoldfastArchives)
/// Raises, and a method with an error argument turns that into its error.
- (void)failWithError:(NSError *)error;
- (void)decodeValueOfObjCType:(const char *)type at:(void *)value size:(NSUInteger)size;
- (NSArray *)decodeArrayOfObjectsOfClasses:(NSSet<Class> *)classes forKey:(NSString *)key;
- (NSDictionary *)decodeDictionaryWithKeysOfClass:(Class)keyClass objectsOfClass:(Class)cls forKey:(NSString *)key;
@end

@interface NSKeyedUnarchiver (HoldfastArchives)
+ (id)unarchiveTopLevelObjectWithData:(NSData *)data error:(NSError **)error;
@end

FOUNDATION_EXPORT NSValueTransformerName const NSKeyedUnarchiveFromDataTransformerName;
FOUNDATION_EXPORT NSValueTransformerName const NSSecureUnarchiveFromDataTransformerName;

@interface NSSecureUnarchiveFromDataTransformer : NSValueTransformer
@property(class, readonly, copy) NSArray<Class> *allowedTopLevelClasses;
@end
