// An assertion about the exceptions of the base classes.
#pragma once
#import "check.h"
#import <Foundation/Foundation.h>

// The statements must raise an exception called `expected` whose reason contains the C string `text`.
#define CHECK_RAISES(expected, text, ...)                                                                              \
    do {                                                                                                               \
        @try {                                                                                                         \
            __VA_ARGS__;                                                                                               \
            FAIL("%s raised nothing", #__VA_ARGS__);                                                                   \
        } @catch (NSException * check_exception) {                                                                     \
            CHECK_TEXT(check_exception.name.UTF8String, (expected).UTF8String);                                        \
            if (!strstr(check_exception.reason.UTF8String, text)) CHECK_TEXT(check_exception.reason.UTF8String, text); \
        }                                                                                                              \
    } while (0)
