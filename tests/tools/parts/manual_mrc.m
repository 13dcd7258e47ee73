// Misuse that ARC would not allow.
#import "scenario.h"
#import <objc/objc-arc.h>

@interface Cat : NSObject {
  @public
    id _friend;
}
@property(assign) id owner;
- (void)meow;
@end
@implementation Cat
- (void)meow {
}
@end

@interface Forgetful : Cat
@end
@implementation Forgetful
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
}
@end

@interface Late : Cat
@end
@implementation Late
- (void)dealloc {
    [super dealloc];
    [self meow]; // at: late
}
@end

@interface Greedy : Cat
@end
@implementation Greedy
- (void)dealloc {
    [self release]; // at: greedy
    [super dealloc];
}
@end

static id kept;

SCENARIO(no_super_dealloc) {
    kept = [Forgetful new]; // at: forgetful
    [kept release];
}

SCENARIO(unreleased) {
    for (int i = 0; i < 3; i++) {
        Cat *cat = [Cat new]; // at: unreleased
        cat->_friend = [Cat new];
        [cat->_friend setOwner:cat];
    }
}

SCENARIO(cycle) {
    Cat *cat = [Cat new];
    cat->_friend = [cat retain];
    [cat release];
}

SCENARIO(after_super_dealloc) { [[Late new] release]; }

SCENARIO(release_in_dealloc) { [[Greedy new] release]; }

SCENARIO(over_release) {
    Cat *cat = [Cat new]; // at: new
    [cat retain];         // at: retain
    [cat release];        // at: first
    [cat release];        // at: second
    [cat release];        // at: third
}

SCENARIO(over_autorelease) {
    Cat *cat = [[Cat new] autorelease]; // at: autorelease
    [cat release];
}

SCENARIO(dead_block) {
    int number = 1;
    int (^block)(void) = [^{
        return number;
    } copy];
    [block release];
    printf("%d", block()); // at: call
}

static void *pop(void *pool) {
    objc_autoreleasePoolPop(pool); // at: pop
    return NULL;
}

SCENARIO(foreign_pool) { pthread_join(start_thread(pop, objc_autoreleasePoolPush()), NULL); }
