// A library loads before the executable, so its subclass and category of the executable's class must wait.
// test: library parts/early_category.m
#import "check.h"
#import <Foundation/Foundation.h>

@interface Host : NSObject
@property long rooms;
@end
@implementation Host
+ (void)load {
    note("Host");
}
@end

@interface Host (FromTheLibrary)
@property long fortune;
- (int)guests;
@end

int main(void) {
    CHECK_NOTES("Host Heir Guest");
    Host *heir = [objc_getClass("Heir") new];
    heir.rooms = 2;
    heir.fortune = 3;
    CHECK(heir.guests == 1 && heir.rooms == 2 && heir.fortune == 3);
}
