#import <Foundation/Foundation.h>
#include <objc/runtime.h>

typedef BOOL (^IndexTest)(NSUInteger index, BOOL *stop);

@implementation NSDictionary (HoldfastCollections)

- (void)getObjects:(id[])objects andKeys:(id[])keys count:(NSUInteger)count {
    NSUInteger index = 0;
    for (id key in self) {
        if (index == count) break;
        if (objects) objects[index] = [self objectForKey:key];
        if (keys) keys[index] = key;
        index++;
    }
}

// A shared key set only tells a dictionary what to expect.
+ (id)sharedKeySetForKeys:(NSArray *)keys {
    return [NSSet setWithArray:keys];
}

@end

@implementation NSMutableDictionary (HoldfastCollections)

+ (NSMutableDictionary *)dictionaryWithSharedKeySet:(id)keySet {
    return [NSMutableDictionary dictionaryWithCapacity:[keySet count]];
}

@end

@implementation NSOrderedSet (HoldfastCollections)

+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)set range:(NSRange)range copyItems:(BOOL)copies {
    return [self orderedSetWithArray:set.array range:range copyItems:copies];
}

@end

@implementation NSIndexSet (HoldfastCollections)

static const NSRange every_index = {0, NSNotFound};

// The concurrent option is a hint, and the result is gathered on one thread.
static NSIndexSet *passing(NSIndexSet *set, NSRange range, NSEnumerationOptions options, BOOL firstOnly,
                           NS_NOESCAPE IndexTest test) {
    NSMutableIndexSet *found = [NSMutableIndexSet indexSet];
    BOOL isReversed = (options & NSEnumerationReverse) != 0;
    NSUInteger index =
        isReversed ? [set indexLessThanIndex:NSMaxRange(range)] : [set indexGreaterThanOrEqualToIndex:range.location];
    BOOL stop = NO;
    while (!stop && index != NSNotFound && NSLocationInRange(index, range)) {
        if (test(index, &stop)) {
            [found addIndex:index];
            if (firstOnly) break;
        }
        index = isReversed ? [set indexLessThanIndex:index] : [set indexGreaterThanIndex:index];
    }
    return found;
}

- (NSUInteger)indexPassingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexWithOptions:0 passingTest:test];
}

- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options passingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexInRange:every_index options:options passingTest:test];
}

- (NSUInteger)indexInRange:(NSRange)range
                   options:(NSEnumerationOptions)options
               passingTest:(NS_NOESCAPE IndexTest)test {
    return passing(self, range, options, YES, test).firstIndex;
}

- (NSIndexSet *)indexesPassingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexesWithOptions:0 passingTest:test];
}

- (NSIndexSet *)indexesWithOptions:(NSEnumerationOptions)options passingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexesInRange:every_index options:options passingTest:test];
}

- (NSIndexSet *)indexesInRange:(NSRange)range
                       options:(NSEnumerationOptions)options
                   passingTest:(NS_NOESCAPE IndexTest)test {
    return passing(self, range, options, NO, test);
}

@end

@implementation NSIndexPath (HoldfastCollections)

- (void)getIndexes:(NSUInteger *)indexes range:(NSRange)range {
    if (range.location > self.length || range.length > self.length - range.location)
        [NSException raise:NSRangeException format:@"%@ has no positions %@", self, NSStringFromRange(range)];
    for (NSUInteger i = 0; i < range.length; i++) indexes[i] = [self indexAtPosition:range.location + i];
}

@end

@implementation NSData (HoldfastCollections)

- (void)enumerateByteRangesUsingBlock:(void(NS_NOESCAPE ^)(const void *, NSRange, BOOL *))block {
    BOOL stop = NO;
    if (self.length) block(self.bytes, NSMakeRange(0, self.length), &stop);
}

- (instancetype)initWithBase64Encoding:(NSString *)text {
    return [self initWithBase64EncodedString:text options:NSDataBase64DecodingIgnoreUnknownCharacters];
}

- (NSString *)base64Encoding {
    return [self base64EncodedStringWithOptions:0];
}

@end

@implementation NSSortDescriptor (HoldfastCollections)

- (NSComparator)comparator {
    return object_getIvar(self, class_getInstanceVariable(NSSortDescriptor.class, "_comparator"));
}

@end
