// Direct methods test for nil and run +initialize without a send. Before gnustep-2.2 they are ordinary methods.
// test: flags -Wno-ignored-attributes
#import "check.h"
#import <Foundation/Foundation.h>

@interface Counter : NSObject
@property(nonatomic) int count;
+ (int)start __attribute__((objc_direct));
- (int)next __attribute__((objc_direct));
@end
@implementation Counter
+ (void)initialize {
    note("%s", class_getName(self));
}
+ (int)start {
    return note("start"), 5;
}
- (int)next {
    return ++_count;
}
@end

@interface SubCounter : Counter
@end
@implementation SubCounter
@end

int main(void) {
    CHECK_EQUAL([Counter start] + [Counter start] + [SubCounter start], 15);
    CHECK_NOTES("Counter start start SubCounter start");
    Counter *counter = [Counter new], *none = nil;
    CHECK([counter next] == 1 && [counter next] == 2 && [none next] == 0);
}
