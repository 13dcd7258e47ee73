// The smallest kind of ARC library. Optimised, it retains the block and releases it, and calls nothing else of ARC's.
// test: flags --gnustep -O2
#import <Foundation/Foundation.h>

void call_twice(void (^block)(void)) {
    block();
    block();
}
