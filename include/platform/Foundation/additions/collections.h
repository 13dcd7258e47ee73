// The methods of Apple's collections and data that GNUstep Base lacks.
#pragma once

@interface NSDictionary <KeyType, ObjectType>(HoldfastCollections)
- (void)getObjects:(ObjectType __unsafe_unretained[])objects
           andKeys:(KeyType __unsafe_unretained[])keys
             count:(NSUInteger)count;
+ (id)sharedKeySetForKeys:(NSArray<KeyType> *)keys;
@end

@interface NSMutableDictionary <KeyType, ObjectType>(HoldfastCollections)
+ (NSMutableDictionary<KeyType, ObjectType> *)dictionaryWithSharedKeySet:(id)keySet;
@end

@interface NSOrderedSet <ObjectType>(HoldfastCollections)
+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet<ObjectType> *)set range:(NSRange)range copyItems:(BOOL)copies;
@end

@interface NSIndexSet (HoldfastCollections)
- (NSUInteger)indexPassingTest:(BOOL(NS_NOESCAPE ^)(NSUInteger index, BOOL *stop))test;
- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options
                   passingTest:(BOOL(NS_NOESCAPE ^)(NSUInteger index, BOOL *stop))test;
- (NSUInteger)indexInRange:(NSRange)range
                   options:(NSEnumerationOptions)options
               passingTest:(BOOL(NS_NOESCAPE ^)(NSUInteger index, BOOL *stop))test;
- (NSIndexSet *)indexesPassingTest:(BOOL(NS_NOESCAPE ^)(NSUInteger index, BOOL *stop))test;
- (NSIndexSet *)indexesWithOptions:(NSEnumerationOptions)options
                       passingTest:(BOOL(NS_NOESCAPE ^)(NSUInteger index, BOOL *stop))test;
- (NSIndexSet *)indexesInRange:(NSRange)range
                       options:(NSEnumerationOptions)options
                   passingTest:(BOOL(NS_NOESCAPE ^)(NSUInteger index, BOOL *stop))test;
@end

@interface NSIndexPath (HoldfastCollections)
- (void)getIndexes:(NSUInteger *)indexes range:(NSRange)range;
@end

@interface NSData (HoldfastCollections)
- (void)enumerateByteRangesUsingBlock:(void(NS_NOESCAPE ^)(const void *bytes, NSRange range, BOOL *stop))block;
- (instancetype)initWithBase64Encoding:(NSString *)text;
- (NSString *)base64Encoding;
@end

@interface NSSortDescriptor (HoldfastCollections)
/// Nil for a descriptor that has a selector.
@property(readonly) NSComparator comparator;
@end

/// The first names of these factories.
@interface NSHashTable (HoldfastCollections)
+ (id)hashTableWithWeakObjects;
@end

@interface NSMapTable (HoldfastCollections)
+ (id)mapTableWithStrongToStrongObjects;
+ (id)mapTableWithStrongToWeakObjects;
+ (id)mapTableWithWeakToStrongObjects;
+ (id)mapTableWithWeakToWeakObjects;
@end
