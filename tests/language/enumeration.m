// for-in, and what happens when the collection changes under it.
// test: flags -fobjc-arc-exceptions
#import "raises.h"

// Holds itself, `count` times.
@interface Echo : NSObject <NSFastEnumeration> {
  @public
    unsigned long count;
}
@end
@implementation Echo
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id __unsafe_unretained[])buffer
                                    count:(NSUInteger)room {
    NSUInteger batch = MIN(room, count - state->state);
    for (NSUInteger i = 0; i < batch; i++) buffer[i] = self;
    state->state += batch;
    state->itemsPtr = buffer;
    state->mutationsPtr = &count;
    return batch;
}
@end

static void complain(id collection) { [NSException raise:NSGenericException format:@"%@ changed", [collection class]]; }

int main(void) {
    Echo *echo = [Echo new], *none = nil;
    echo->count = 100;
    int seen = 0;
    for (id item in echo) seen += item == echo;
    for (id item in none) FAIL("%p came from nil", (__bridge void *)item);
    CHECK_EQUAL(seen, 100);

    CHECK_ABORTS("Echo", for (Echo *item in echo) item->count++);
    objc_setEnumerationMutationHandler(complain);
    @autoreleasepool {
        CHECK_RAISES(NSGenericException, "Echo changed", for (Echo *item in echo) item->count++);
    }
}
