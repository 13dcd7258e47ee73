// Base's zombies get a new isa and are never disposed of.
// test: requires foundation
// test: flags --gnustep -fobjc-weak
// test: env NSZombieEnabled=YES
// test: stderr -\[Cat description\]: message sent to deallocated instance
#import "cat.h"

int main(void) {
    @autoreleasepool {
        Cat *cat = [Cat new];
        __weak id weak = cat;
        [cat release];
        CHECK_EQUAL(deaths, 1);
        CHECK(weak == nil);
        for (int i = 0; i < 100; i++) CHECK([[Cat new] autorelease] != cat);
        CHECK_TEXT(object_getClassName(cat), "NSZombie");
        [cat description];
    }
}
