// What a class implements to work with `for (id item in collection)`.
#pragma once
#import <Foundation/NSObjCRuntime.h>

NS_ASSUME_NONNULL_BEGIN

/// Zeroed before the first call. The loop reads `itemsPtr`, and fails if `*mutationsPtr` changes while it runs.
typedef struct {
    unsigned long state;
    id __unsafe_unretained _Nullable *_Nullable itemsPtr;
    unsigned long *_Nullable mutationsPtr;
    unsigned long extra[5];
} NSFastEnumerationState;

@protocol NSFastEnumeration
/// Returns the number of items in the next batch, or 0 at the end. `buffer` is room for `count` items, if needed.
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id __unsafe_unretained _Nullable[_Nonnull])buffer
                                    count:(NSUInteger)count;
@end

NS_ASSUME_NONNULL_END
