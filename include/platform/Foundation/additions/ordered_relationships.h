// Key-value coding of a property that is an ordered set.
#pragma once

@interface NSObject (HoldfastOrderedRelationships)
/// Each change to the result sets the key to a changed copy of its value.
- (NSMutableOrderedSet *)mutableOrderedSetValueForKey:(NSString *)key;
- (NSMutableOrderedSet *)mutableOrderedSetValueForKeyPath:(NSString *)path;
@end
