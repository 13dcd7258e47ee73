// Assertions for the tests of the whole platform: about objects' values, and about what happens later.
#pragma once
#import "check.h"
#import <Foundation/Foundation.h>

// Compares with -isEqual:. Either object may be nil.
#define CHECK_OBJECT(actual, ...) check_object(__FILE__, __LINE__, #actual, actual, __VA_ARGS__)

// Runs this thread's run loop until the condition holds.
#define CHECK_EVENTUALLY(...)                                                                                          \
    do {                                                                                                               \
        NSDate *check_limit = [NSDate dateWithTimeIntervalSinceNow:15];                                                \
        while (!(__VA_ARGS__)) {                                                                                       \
            if (check_limit.timeIntervalSinceNow < 0) FAIL("never came true: %s", #__VA_ARGS__);                       \
            run_loop_briefly();                                                                                        \
        }                                                                                                              \
    } while (0)

CHECK_FUNCTION void check_object(const char *file, int line, const char *what, id actual, id expected) {
    if (actual == expected || [expected isEqual:actual]) return;
    check_fail(file, line, "%s is %s, not %s", what, actual ? [actual description].UTF8String : "nil",
               expected ? [expected description].UTF8String : "nil");
}

CHECK_FUNCTION void run_loop_briefly(void) {
    @autoreleasepool {
        NSDate *limit = [NSDate dateWithTimeIntervalSinceNow:0.002];
        if (![NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:limit]) usleep(1000);
    }
}
