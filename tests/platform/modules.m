// @import needs no flag, and mixes with plain includes of the same headers before and after it.
// test: requires foundation
// test: flags --gnustep
#import "check.h"
#import <Foundation/NSString.h>
#import <objc/runtime.h>
#include <pthread.h>

@import Foundation.NSArray;
@import ObjectiveC.message;
@import Darwin.POSIX.pthread;
@import Dispatch;

#import <Foundation/Foundation.h>
#include <os/lock.h>

int main(void) {
    @autoreleasepool {
        pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER;
        CHECK(pthread_mutex_trylock(&mutex) == 0 && pthread_mutex_trylock(&mutex) == 0);
        os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;
        CHECK(os_unfair_lock_trylock(&lock));
        __block NSString *joined;
        dispatch_sync(dispatch_get_global_queue(QOS_CLASS_UTILITY, 0), ^{
            joined = [@[ @"a", @(OBJC_ASSOCIATION_RETAIN_NONATOMIC) ] componentsJoinedByString:@"-"];
        });
        CHECK(CFEqual((__bridge CFStringRef)joined, CFSTR("a-1")));
    }
}
